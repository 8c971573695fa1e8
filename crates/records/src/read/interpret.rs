//! Settles which game and which rule a draft is of, and has it replayed so.

use gomoku_rules::Rule;

use super::{
    ReadError, ReadOptions, Reading, Result,
    draft::Draft,
    error::quoted,
    replay::replay,
    rule::{self, Hint},
};

pub fn interpret(draft: &Draft, options: &ReadOptions) -> Result<Reading> {
    let outcome = under_the_likeliest_rule(draft, options);
    match (outcome, draft.sign_of_go) {
        (outcome, None) => outcome,
        (Ok(mut reading), Some(sign)) => {
            let warning = format!("The file looks like a game of go, as {sign}.");
            reading.warnings.insert(0, warning);
            Ok(reading)
        }
        (Err(error), Some(sign)) => {
            Err(ReadError::invalid(format!("{error}; the file looks like a game of go, as {sign}")))
        }
    }
}

/// The caller's rule, or else the one that the file states, points to, or usually has.
fn under_the_likeliest_rule(draft: &Draft, options: &ReadOptions) -> Result<Reading> {
    let written = draft.rule.as_deref().filter(|text| !text.trim().is_empty());
    if let Some(rule) = options.rule.or_else(|| written.and_then(rule::named)) {
        return replay(Some(rule), None, draft, options);
    }
    if draft.is_a_study {
        return study(draft, options);
    }
    let lack = match written {
        Some(text) => format!("The rule {} is unknown", quoted(text)),
        None => "The file states no rule".to_owned(),
    };
    let usual = draft.usual_rule.unwrap_or_default();
    let warning = match &draft.hint {
        Some(Hint { rule, reason }) if *rule != usual => {
            let warning = format!("{lack}, but {reason}, so {rule} is used.");
            if let Ok(reading) = replay(Some(*rule), Some(warning), draft, options) {
                return Ok(reading);
            }
            Some(format!("{lack}, and its moves break {rule}, so {usual} is used."))
        }
        None if draft.may_be_renju => {
            Some(format!("{lack}, so {usual} is used, though a renju program wrote it."))
        }
        _ => written.map(|_| format!("{lack}, so {usual} is used.")),
    };
    replay(draft.usual_rule, warning, draft, options)
}

/// A study is renju, unless that would cost moves that standard keeps.
fn study(draft: &Draft, options: &ReadOptions) -> Result<Reading> {
    let renju = replay(Some(Rule::Renju), None, draft, options);
    let Ok(mut standard) = replay(Some(Rule::Standard), None, draft, options) else { return renju };
    let cause = match &renju {
        Err(error) => error.to_string(),
        Ok(reading) => {
            let legal = reading.record.position.moves().len();
            let Some(point) = standard.record.position.moves().get(legal) else { return renju };
            format!("move {}: renju does not allow {point}", legal + 1)
        }
    };
    standard.warnings.push(format!(
        "The library is read as standard, to keep all its moves ({cause}). \
         Give rule=renju if it is renju."
    ));
    Ok(standard)
}
