//! The many ways in which files name a rule.

use gomoku_rules::Rule;

use super::error::quoted;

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

/// Those of the words that are also people's names or everyday words. In a title they count only
/// before "rule" or "opening".
const AMBIGUOUS: [&str; 7] =
    ["caro", "free", "standard", "yamaguchi", "tarannikov", "sakata", "fastgame"];
/// How much of a title or a comment is searched for a rule.
const TITLE_CHARS: usize = 200;

/// A rule that a file points to without stating it.
#[derive(Debug)]
pub struct Hint {
    pub rule: Rule,
    /// What points to it, as a clause.
    pub reason: String,
}

/// The rule that `text` stands for, as a name or as Gomocup's number.
pub fn named(text: &str) -> Option<Rule> {
    match text.trim().to_lowercase().as_str() {
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        "9" => Some(Rule::Caro),
        name => first_with(|word| name.contains(word)),
    }
}

/// The rule that a game's title, event or comment speaks of. `field` says which of these it is.
pub fn mentioned(field: &str, text: &str) -> Option<Hint> {
    let title = text.chars().take(TITLE_CHARS).collect::<String>().to_lowercase();
    let words: Vec<_> =
        title.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_called_a_rule = |name: &str| {
        words.windows(2).any(|pair| {
            pair[0] == name && matches!(pair[1], "rule" | "rules" | "opening" | "gomoku")
                || pair[1] == name && matches!(pair[0], "rule" | "rules")
        })
    };
    let is_mentioned = |name: &str| match name {
        "free" if words.contains(&"freestyle") => true,
        _ if AMBIGUOUS.contains(&name) => is_called_a_rule(name),
        _ if name.is_ascii() => words.contains(&name),
        _ => title.contains(name),
    };
    let rule = first_with(is_called_a_rule).or_else(|| first_with(is_mentioned))?;
    Some(Hint { rule, reason: format!("its {field} is {}", quoted(text)) })
}

fn first_with(is_present: impl Fn(&str) -> bool) -> Option<Rule> {
    let (rule, _) =
        WORDS.into_iter().find(|(_, words)| words.iter().any(|word| is_present(word)))?;
    Some(rule)
}
