#!/bin/bash
# Prints docs/tables.md. Usage: tables.sh COMMAND DATA [BUNDLE]
set -euo pipefail
command=$1 sets=$2/eval bundle=${3:-full}
english=$(echo dev/{aquaint,current-events,derczynski,gerdaq,gum-dev,iitb,oke,reddit-posts,reuters-128,rss-500,tweeki})

# table NAME SET...
table() {
  local name=$1 files=()
  for set in "${@:2}"; do files+=("$sets/$set.jsonl"); done
  echo
  "$command" eval --bundle "$bundle" --tables "$name" "${files[@]}"
  echo
}

cat <<'END'
# The papers' tables

`make tables` writes this page with `scopelink eval` and the `full` bundle. Figures are in percent.

**The papers' figures come from other test sets**, ACE 2005 and TAC 2011 and 2016, which are not public, and from all
of Wikipedia. Compare the steps between rows, not our level with theirs. Only ACE 2004 and MSNBC are the same sets.

| our sets | are |
| --- | --- |
| English development sets | AQUAINT, current events, Derczynski, GERDAQ, GUM, half of IITB, OKE, Reddit posts, Reuters-128, RSS-500 and Tweeki, pooled. The linker is tuned on them. |
| IITB, GUM, MSNBC, ACE 2004 | The halves or sets in `eval/report`, on which nothing is tuned. |

## Measuring your own documents

```sh
scopelink eval FILE... [--tables NAME,... | --all | --errors] [--bundle B] [--kinds K] [--threshold T] [--model M]
```

A file is in the format that `scopelink link --jsonl` writes. A mention needs `start` and `end`. Its `title` is null for
NIL and absent where unknown. Any of `title`, `alt_titles` and `qid` may match, and an `optional` mention is never
missed. `kind`, `type` and `cluster` feed the tables that use them. `scopelink eval --help` lists the tables, and
`--errors` prints each error in its context. The default table, `summary`, has these columns:

| column | meaning |
| --- | --- |
| given | Accuracy on the given spans that have an article. |
| bound | The share of those whose article is a candidate. Only candidates that reach the ILP count, at most six. |
| NILs | The share of the given NIL spans that stay NIL. |
| BOC | Bag-of-concepts F1 on given spans. |
| P, R, F1 | End to end: span and article must both be right. It finds names, unless `--kinds` says otherwise. |

## Fahrni & Strube

### Table 4: settings

Spans are given. P, R and F are for non-NILs, so R is the accuracy on spans that have an article. `p` is from a paired
t-test of each mention's correctness against `joint-clustered`. The paper's set, ACE 2005, has 7% NILs.
A given span gets its best article unless NIL is far likelier, which lowers NIL R.

The English development sets:
END
table settings $english
echo "IITB, which like ACE 2005 marks common nouns, but calls over a third of them NIL:"
table settings report/iitb
cat <<'END'
### Table 5: induced scopes

Accuracy of `scope-ignorant-clustered` and `joint-clustered`, by the scope that the latter chose, on the English
development sets.
END
table scopes $english
cat <<'END'
### Table 6: bag of concepts

F1 on given spans. The paper has 83.4 on ACE 2004 and 76.5 on MSNBC without scopes, and 86.3 and 79.0 with them.
END
table concepts report/ace2004 report/msnbc
cat <<'END'
## Shahbazi et al.

### Table 1: discovery and linking

Names and nominals on GUM, beside the paper's best run on TAC 2016, which is news and forums in three languages.
GUM is English only and has the type MISC; its one type for places matches GPE, LOC and FAC. The measures that look at
links leave out the spans whose link GUM does not give. They equal those of neleval on the same input.
END
table discovery report/gum-test
echo "By kind of mention:"
table mentions report/gum-test report/msnbc
cat <<'END'
### Table 2: mention model and context model

Entity match end to end, and accuracy on given spans, on GUM and MSNBC pooled. The paper's Models 1 to 3 are the first
three rows.
END
table context report/gum-test report/msnbc
cat <<'END'
### Table 3: rank of the right article

On the English development sets, without nominals. The paper keeps 300 candidates and we keep six, so what it has at
lower ranks is out of the set here.
END
table ranks $english
cat <<'END'
## Clusters

[Clusters](clusters.md) describes the method. Within the documents of GUM, on names and nominals:
END
table clusters report/gum-test
cat <<'END'
Across documents, by the merge's threshold, on the given names of six English development sets. Names with one annotated
title are one entity. No set says which NIL names are, so "as NIL" hides every link from the merge. A threshold of 1
turns off every rule but "same title".
END
table collection dev/{derczynski,gum-dev,oke,reuters-128,rss-500,tweeki}
cat <<'END'
## Errors by cause

Counts, each under the first stage that lost the right answer. "Wrong NIL" is no link although the article was a
candidate, "NIL linked" a link on a NIL mention, and "spurious" a link that touches no annotation. Found spans are
names only, so GUM's nominals count as not detected.
END
table causes report/{msnbc,gum-test} dev/{reuters-128,tweeki} | sed '$d'
