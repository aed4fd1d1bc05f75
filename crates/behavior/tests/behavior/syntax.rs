use warband_behavior::Expression;

use crate::{compile, random_tree};

#[test]
fn both_syntaxes_give_the_same_tree_and_it_prints_as_it_reads() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (plain, json) = random_tree(&mut random, 4);
        assert_eq!(compile(&plain).unwrap(), compile(&json).unwrap(), "{json}");
        let expression = Expression::parse(&json).unwrap();
        assert_eq!(Expression::parse(&expression.to_string()).unwrap(), expression);
    }
}

#[test]
fn a_tree_as_people_save_it_reads_like_a_clean_one() {
    let clean = Expression::parse("(IF-AFTER 3 (DO \"a \\\"b\\\" é😀\" 1.5))").unwrap();
    for text in [
        "\u{feff}; a note\r\n(if_after\t+3.0 ; why\r(Do \"a \\\"b\\\" é😀\" 15e-1))\r\n\r\n",
        r#"["if-after", 3, [["DO", "a \"b\" \u00e9\ud83d\ude00", 1.5,],]]"#,
    ] {
        assert_eq!(Expression::parse(text).unwrap(), clean);
    }
    assert_eq!(Expression::parse(&clean.to_string()).unwrap(), clean);
}

#[test]
fn errors_name_the_line_the_column_and_the_cause() {
    for (text, message) in [
        ("", "1:1: a tree starts with `(`, or with `[` if it is JSON"),
        ("()", "1:1: a tree has one root"),
        ("(REPEAT\n  (DO a", "2:3: this `(` is never closed"),
        ("(DO a))", "1:7: the tree has already ended here"),
        ("(DO \"a)", "1:5: this `\"` is never closed"),
        ("(DO é 1e99)", "1:7: `1e99` is not a finite number"),
        ("(DO a, 1)", "1:6: unexpected `,`"),
        ("(3 a)", "1:2: a node starts with its name, not `3`"),
        ("[\"DO\"\r\n \"a\"]", "2:2: expected `,` or `]`, not `\"`"),
        ("[DO]", "1:2: `DO` needs double quotes in JSON"),
        ("(REPEAT (FAIL) 3)", "1:16: `3` must come before the children, or be in brackets"),
        ("(REPEAT\n (SEQENCE (FAIL)))", "2:3: unknown node `SEQENCE`; did you mean `SEQUENCE`?"),
        ("(WAIT)", "1:2: WAIT needs seconds from 0 to 1000000"),
        ("[\"WAIT\", 3, 2]", "1:13: WAIT needs seconds from 3 to 1000000, not `2`"),
        ("(IF-AFTER 1.5)", "1:11: IF-AFTER needs a tick, a whole number from 0 to 99, not `1.5`"),
        ("(FAIL now)", "1:7: FAIL has no use for `now`"),
        ("(FAIL (FAIL))", "1:8: FAIL takes no children"),
        ("(SELECTOR)", "1:2: SELECTOR needs a child"),
        (
            "(IF-AFTER 1 (FAIL) (FAIL) (FAIL))",
            "1:28: IF-AFTER takes only a then and an else branch",
        ),
        ("(NOT (WAIT 1))", "1:7: WAIT is not a condition"),
        ("(IF (IF-AFTER 1 (FAIL)))", "1:18: IF-AFTER can have no branches here"),
    ] {
        assert_eq!(compile(text).unwrap_err().to_string(), message);
    }
    assert!(compile(&"(REPEAT ".repeat(100_000)).unwrap_err().cause.contains("deep"));
}

#[test]
fn a_damaged_tree_is_read_or_refused_at_a_place_within_it() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let (plain, json) = random_tree(&mut random, 2);
        let mut letters: Vec<char> = if random.bool() { plain } else { json }.chars().collect();
        let place = random.usize(..letters.len());
        letters[place] = random.choice("()[],;\"\\ -é9".chars().collect::<Vec<_>>()).unwrap();
        let text: String = letters.into_iter().collect();
        if let Err(error) = compile(&text) {
            let before = &text[..error.position.offset];
            assert_eq!(error.position.line as usize, before.matches('\n').count() + 1);
        }
    }
}
