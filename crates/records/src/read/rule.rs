//! The many ways in which files name a rule.

use gomoku_rules::Rule;

/// What a rule's or a league's name contains. The opening rules of renju stand for renju.
/// The first match counts, as "free renju" has no forbidden points.
const WORDS: [(Rule, &[&str]); 4] = [
    (Rule::Caro, &["caro"]),
    (Rule::Freestyle, &["free", "fastgame", "无禁", "無禁"]),
    (
        Rule::Renju,
        &[
            "renju",
            "rif",
            "soosyrv",
            "yamaguchi",
            "taraguchi",
            "tarannikov",
            "sakata",
            "连珠",
            "連珠",
            "有禁",
        ],
    ),
    (Rule::Standard, &["standard"]),
];

/// The rule that `text` stands for, as a name or as Gomocup's number.
pub fn named(text: &str) -> Option<Rule> {
    match text.trim().to_lowercase().as_str() {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        "9" => Some(Rule::Caro),
        name => WORDS
            .into_iter()
            .find(|(_, words)| words.iter().any(|word| name.contains(word)))
            .map(|(rule, _)| rule),
    }
}
