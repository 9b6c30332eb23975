use scopelink::dump::{Page, PageKind, site::Site, title::normalise, wikitext};

use crate::fixtures::ARTICLE;

fn parse(language: &str, markup: &str) -> Page {
    wikitext::parse(markup, &Site::new(language))
}

/// The page's text with each link written as `⟨anchor→target⟩`.
fn shown(page: &Page) -> String {
    let mut text = page.text.clone();
    for link in page.links.iter().rev() {
        text.replace_range(
            link.span.clone(),
            &format!("⟨{}→{}⟩", &page.text[link.span.clone()], link.target),
        );
    }
    text
}

#[track_caller]
fn check(language: &str, cases: &[(&str, &str)]) {
    for (markup, expected) in cases {
        assert_eq!(shown(&parse(language, markup)), *expected, "from {markup:?}");
    }
}

#[test]
fn an_article_becomes_prose_with_links_and_facts() {
    let page = parse("en", ARTICLE);
    assert_eq!(
        shown(&page),
        "The Oskel (Öskel) is a ⟨river→River⟩ of 12 to 14 km. Its ⟨mills→Mill⟩ are old.\n\n\
         It passes ⟨Brenn→Brenn⟩ & turns.\n\nA ⟨lake→Lake Varn⟩ ends it."
    );
    assert_eq!(page.bold.iter().map(|span| &page.text[span.clone()]).collect::<Vec<_>>(), ["Oskel"]);
    assert_eq!(page.description.as_deref(), Some("River in Ruritania"));
    assert_eq!(page.infobox.as_deref(), Some("river"));
    assert_eq!(page.categories, ["Rivers of Ruritania"]);
    assert_eq!(page.kind, PageKind::Article);
}

#[test]
fn link_trails_follow_the_language() {
    check("en", &[("[[bus]]es [[A]]'s [[b]]C [[caf]]é", "⟨buses→Bus⟩ ⟨A→A⟩'s ⟨b→B⟩C ⟨caf→Caf⟩é")]);
    check("en", &[("[[bus]]<nowiki/>es [[a]]<ref>x</ref>b", "⟨bus→Bus⟩es ⟨a→A⟩b")]);
    check("es", &[("[[caf]]és", "⟨cafés→Caf⟩")]);
    check("zh", &[("[[河]]abc流", "⟨河→河⟩abc流")]);
}

#[test]
fn only_links_to_articles_are_links() {
    check(
        "en",
        &[
            (
                "[[wikt:word|word]] [[:fr:Mot|mot]] [[:Category:Words|words]] [[WP:X|rule]]",
                "word mot words rule",
            ),
            (
                "[[Abc: The Film]] [[2001: A Year]]",
                "⟨Abc: The Film→Abc: The Film⟩ ⟨2001: A Year→2001: A Year⟩",
            ),
            ("[[A (b)|]], [[C, d|]], [[E|''e'' f ]]g", "⟨A→A (b)⟩, ⟨C→C, d⟩, ⟨e f g→E⟩"),
            ("see [https://example.org/a?b=c the site] [https://example.org] [sic]", "see the site [sic]"),
        ],
    );
    check("es", &[("Un [[Archivo:A.png|un [[b]]]][[Anexo:Ríos|río]][[Categoría:C]]", "Un río")]);
    check("zh", &[("[[圖片:A.png|甲]]乙[[分類:丙]]", "乙")]);
}

#[test]
fn dropped_markup_leaves_no_litter() {
    check(
        "en",
        &[
            ("Varn ({{IPA-de|x}}) is", "Varn is"),
            ("Varn {{coord|1|2}}, a lake <math>x}}</math>.", "Varn, a lake."),
            ("'''{{flagicon|X}}''' main() a < b, List<T>", "main() a < b, List<T>"),
            ("__NOTOC__a<br/>b<sup>2</sup> <nowiki>[[c]] ''d''</nowiki> {{{1|e}}}", "a b2 [[c]] ''d''"),
            (
                "a<table><tr><td>cell</td></tr></table>b\n* {{cite book|x}}.\n<gallery>\nA.png|c\n</gallery>",
                "a\n\nb",
            ),
        ],
    );
}

#[test]
fn templates_that_carry_prose_keep_it() {
    check(
        "en",
        &[
            ("{{nowrap|1=a = {{lang|fr|[[b|c]]|italic=no}}}}{{snd}}d", "a = ⟨c→B⟩ – d"),
            ("{{USS|Oskel|DD-1}} {{ill|Brenn|de|lt=town}}", "⟨USS Oskel→USS Oskel (DD-1)⟩ ⟨town→Brenn⟩"),
            ("{{As of|2020|lc=y}}, {{formatnum:12}} {{frac|1|2}}", "as of 2020, 12 1/2"),
        ],
    );
}

#[test]
fn unclosed_markup_costs_little_text() {
    check(
        "en",
        &[
            ("a {{cite|[[b}} [[c]]", "a ⟨c→C⟩"),
            ("a [[b and [[c]] <ref>d", "a b and ⟨c→C⟩ d"),
            ("{|\n| cell\n== Next ==\nprose", "prose"),
        ],
    );
}

#[test]
fn chinese_variants_read_as_simplified() {
    check(
        "zh",
        &[
            ("-{zh-tw:軟體;zh-cn:软件}-和-{A|zh-hk:乙;zh-hant:甲}-", "软件和甲"),
            ("-{H|zh-cn:甲;zh-tw:乙}--{T|丙}--{丁}--{R|zh-cn:戊}-", "丁zh-cn:戊"),
            ("-{zh-hans:[[河|-{江}-]];zh-hant:乙}-[[-{湖}-]]", "⟨江→河⟩⟨湖→湖⟩"),
        ],
    );
}

#[test]
fn disambiguation_pages_and_redirects_are_recognised() {
    for markup in ["{{Dab}}", "{{Place name disambiguation}}", "{{surname|X}}", "{{消歧義}}", "__DISAMBIG__"]
    {
        assert_eq!(parse("en", markup).kind, PageKind::Disambiguation, "{markup}");
    }
    for markup in ["{{Italic disambiguation}}", "<!-- {{dab}} -->", "{{Disambiguation needed}}"] {
        assert_eq!(parse("en", markup).kind, PageKind::Article, "{markup}");
    }
    for markup in ["#REDIRECT [[A]]", " #redirect:[[A|b]] {{R}}", "#REDIRECCIÓN [[A]]", "#重定向[[A]]"] {
        assert_eq!(wikitext::redirect(markup), Some("A"), "{markup}");
    }
    assert_eq!(wikitext::redirect("# First [[A]]"), None);
}

#[test]
fn targets_become_titles() {
    for (target, title) in [
        ("iPhone", "IPhone"),
        (" :new__york\u{a0} city#Parks ", "New york city"),
        ("e\u{301}cole\u{200e}", "École"),
        ("AT%26T &amp; 100% &#233;", "AT&T & 100% é"),
        ("ß", "ß"),
    ] {
        assert_eq!(normalise(target).as_deref(), Some(title));
    }
    for target in ["", "#Part", "a{b}", "a|b", "a\nb", &"é".repeat(128)] {
        assert_eq!(normalise(target), None, "{target}");
    }
}

/// A parser that is quadratic, recursive or doubles its text does not finish this.
#[test]
fn hostile_nesting_neither_hangs_nor_grows() {
    let pairs = [
        ("{{nowrap|a", "}}"),
        ("{{ship|a|", "}}"),
        ("{{ill|", "}}"),
        ("{{a|[[", "}}"),
        ("[[a|", "]]"),
        ("[[File:", "]]]"),
        ("-{a", "}-"),
        ("{{{", "}}}"),
        ("<ref>", "</a"),
        ("<ref ", " "),
        ("a (", ")"),
        (", ", "{{a}},"),
        ("[http://", "["),
        ("{|\n", "|}\n"),
    ];
    for (open, close) in pairs {
        let markup = open.repeat(100_000) + &close.repeat(100_000);
        assert!(parse("zh", &markup).text.len() <= markup.len(), "{open}");
    }
}
