use std::collections::HashMap;

use super::*;

fn name(size: u8, moves: &str) -> Option<String> {
    played(Rule::Renju, size, moves).opening_name().map(|name| name.to_string())
}

#[test]
fn a_start_has_its_name_in_any_orientation() {
    for (moves, expected) in [
        ("h8 h9 i9", "D4 Kagetsu"),
        ("h8 h9 g9", "D4 Kagetsu"),
        ("h8 g8 g7 a1 o15", "D4 Kagetsu"),
        ("h8 h7 h10", "D11 Zuisei"),
        ("h8 i9 g9", "I7 Hogetsu"),
        ("h8 g7 j10", "I13 Suisei"),
    ] {
        assert_eq!(name(15, moves).as_deref(), Some(expected), "{moves}");
    }
}

#[test]
fn exactly_184_starts_share_the_26_names() {
    let mut starts = HashMap::<_, usize>::new();
    for second in played(Rule::Renju, 15, "h8").legal_moves() {
        let mut position = played(Rule::Renju, 15, &format!("h8 {second}"));
        for third in position.clone().legal_moves() {
            position.play(third).unwrap();
            if let Some(name) = position.opening_name() {
                *starts.entry(name).or_default() += 1;
            }
            position.undo();
        }
    }
    assert_eq!((starts.len(), starts.values().sum()), (26, 184));
    // A start with its three stones in a line is its own mirror image.
    assert_eq!(starts.values().filter(|&&count| count == 4).count(), 6);
}

#[test]
fn other_starts_have_no_name() {
    for (size, moves) in [(15, "h8 h9"), (15, "g8 g9 h9"), (15, "h8 h9 h11"), (19, "h8 h9 i9")] {
        assert_eq!(name(size, moves), None, "{moves} on {size}");
    }
    let setup = Setup { black: vec![point("a1")], white: Vec::new() };
    let mut position = Position::from_start(Start { setup, ..Start::default() }).unwrap();
    for stone in OpeningName::ALL[0].stones() {
        position.play(stone).unwrap();
    }
    assert_eq!(position.opening_name(), None);
}
