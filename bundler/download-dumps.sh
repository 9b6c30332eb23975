#!/bin/sh
# Downloads one wiki's dumps and checks them against Wikimedia's checksums. See docs/building.md.
# Wikimedia asks for a User-Agent with a contact and at most three connections; this uses one.
set -eu

fail() {
    echo "download-dumps: $1" >&2
    exit 1
}

wiki=${WIKI:-enwiki}
mirror=${MIRROR:-https://dumps.wikimedia.org}
folder=${DUMPS:-dumps}
[ -n "${CONTACT:-}" ] || fail "Wikimedia wants to know who downloads: set CONTACT to your e-mail address or URL"

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$(dirname "$0")/../Cargo.toml")
agent="scopelink/$version ($CONTACT) $(curl --version | awk 'NR == 1 { print $1 "/" $2 }')"
sha1=$(command -v sha1sum || command -v shasum) || fail "neither sha1sum nor shasum is installed"

# curl's retries wait as long as a 429 or 503 response asks.
fetch() {
    path=$1
    shift
    curl --fail --location --retry 8 --user-agent "$agent" "$@" "${mirror%/}/$wiki/$path"
}

# Prints the checksums of the five files of a date. A file is listed only once it is finished.
checksums() {
    listed=$(fetch "$1/$wiki-$1-sha1sums.txt" --silent |
        grep -E " $wiki-$1-(pages-articles-multistream\.xml\.bz2|(page|page_props|redirect|langlinks)\.sql\.gz)$")
    [ "$(echo "$listed" | wc -l)" -eq 5 ] && echo "$listed"
}

matches() {
    [ -f "$1" ] && [ "$("$sha1" <"$1" | cut -d ' ' -f 1)" = "$2" ]
}

dates=${DATE:-$(fetch "" --silent --show-error | sed -n 's|.*href="\([0-9]\{8\}\)/".*|\1|p' | sort -r)}
sums=
for date in $dates; do
    sums=$(checksums "$date") && break
done
[ -n "$sums" ] || fail "found no finished dump of $wiki${DATE:+ dated $DATE} at $mirror"

mkdir -p "$folder"
echo "$sums" | while read -r sum name; do
    file=$folder/$name
    if ! matches "$file" "$sum"; then
        # A file gets its name only when it is verified. Until then it is hidden from `dumps/*`.
        partial=$folder/.$name.partial
        matches "$partial" "$sum" || fetch "$date/$name" --continue-at - --output "$partial" ||
            fail "the download of $name stopped: run this again to resume it"
        if ! matches "$partial" "$sum"; then
            rm "$partial"
            fail "$name does not match its checksum: run this again to download it anew"
        fi
        mv "$partial" "$file"
    fi
    echo "$file"
done
