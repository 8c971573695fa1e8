//! RenLib's and Yixin's position file: a byte for the number of moves, and then one for each.

use std::collections::HashSet;

use super::draft::Draft;

const SIDE: u8 = 15;

/// The length must fit. If the first byte could start a text, so must the points.
pub fn matches(bytes: &[u8]) -> bool {
    let Some((&count, points)) = bytes.split_first() else { return false };
    if count == 0 || usize::from(count) != points.len() {
        return false;
    }
    let mut seen = HashSet::new();
    let cannot_be_text = count.is_ascii_control() && !count.is_ascii_whitespace();
    cannot_be_text || points.iter().all(|&point| point < SIDE * SIDE && seen.insert(point))
}

pub fn read(bytes: &[u8]) -> Draft {
    let mut draft = Draft::on_15();
    for point in bytes.iter().skip(1) {
        draft.push_from_zero((point % SIDE).into(), (point / SIDE).into(), None);
    }
    if bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) {
        let doubt = "The file could be text, but is no game as that, so it is read as a .pos file.";
        draft.warnings.push(doubt.into());
    }
    draft
}
