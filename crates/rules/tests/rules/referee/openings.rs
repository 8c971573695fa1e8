use super::*;

/// Makes each play after checking what the opening calls for, and gives black's seat at the end.
fn walk(opening: Opening, script: &[(&str, &str)]) -> Seat {
    let mut game = opened(opening, "");
    for &(due, text) in script {
        assert_eq!(game.opening_step().unwrap().to_string(), due);
        let seat = game.seat_to_act();
        assert_eq!(game.act(!seat, play(text), second(0)), Err(Refusal::NotYourTurn));
        game.act(seat, play(text), second(0)).unwrap();
    }
    assert_eq!(game.opening_step(), None);
    assert_eq!(game.seat_to_act(), game.seat_of(White));
    assert_eq!(game.undoable(), []);
    game.seat_of(Black)
}

const THREE_STONES: [(&str, &str); 3] = [
    ("seat 1 is to place 3 more stones, the next on the centre", "h8"),
    ("seat 1 is to place 2 more stones, the next beside the centre", "h9"),
    ("seat 1 is to place 1 more stone, within 2 points of the centre", "j10"),
];

const TARAGUCHI_TO_STONE_4: [(&str, &str); 7] = [
    ("seat 1 is to place 1 more stone, on the centre", "h8"),
    ("seat 2 is to choose black or white", "black"),
    ("seat 1 is to place 1 more stone, beside the centre", "h9"),
    ("seat 2 is to choose black or white", "black"),
    ("seat 2 is to place 1 more stone, within 2 points of the centre", "j10"),
    ("seat 1 is to choose black or white", "black"),
    ("seat 2 is to place 1 more stone, within 3 points of the centre", "k5"),
];

#[test]
fn rif() {
    let rest = [
        ("seat 2 is to choose black or white", "black"),
        ("seat 1 is to place 1 more stone", "a1"),
        ("seat 2 is to propose 2 points", "propose g9 o15"),
        ("seat 1 is to select one of g9 o15", "select o15"),
    ];
    assert_eq!(walk(Opening::Rif, &[&THREE_STONES[..], &rest].concat()), Two);
}

#[test]
fn yamaguchi() {
    let rest = [
        ("seat 1 is to declare how many points black proposes, from 1 to 12", "declare 3"),
        ("seat 2 is to choose black or white", "white"),
        ("seat 2 is to place 1 more stone", "i9"),
        ("seat 1 is to propose 3 points", "propose g9 i10 j9"),
        ("seat 2 is to select one of g9 i10 j9", "select i10"),
    ];
    assert_eq!(walk(Opening::Yamaguchi, &[&THREE_STONES[..], &rest].concat()), One);
}

#[test]
fn soosyrv8() {
    let rest = [
        ("seat 2 is to choose black or white", "white"),
        ("seat 2 is to place 1 more stone", "i9"),
        ("seat 2 is to declare how many points black proposes, from 1 to 8", "declare 2"),
        ("seat 1 is to choose black or white", "white"),
        ("seat 2 is to propose 2 points", "propose g9 i10"),
        ("seat 1 is to select one of g9 i10", "select g9"),
    ];
    assert_eq!(walk(Opening::Soosyrv8, &[&THREE_STONES[..], &rest].concat()), Two);
}

#[test]
fn taraguchi10_with_a_last_swap() {
    let rest = [
        ("seat 1 is to choose black, white or ten", "white"),
        ("seat 2 is to place 1 more stone, within 4 points of the centre", "d4"),
        ("seat 1 is to choose black or white", "black"),
    ];
    assert_eq!(walk(Opening::Taraguchi10, &[&TARAGUCHI_TO_STONE_4[..], &rest].concat()), One);
}

#[test]
fn taraguchi10_with_ten_points() {
    let rest = [
        ("seat 1 is to choose black, white or ten", "ten"),
        ("seat 1 is to propose 10 points", "propose a1 a2 a3 a4 a5 a6 a7 a8 a9 a10"),
        ("seat 2 is to select one of a1 a2 a3 a4 a5 a6 a7 a8 a9 a10", "select a7"),
    ];
    assert_eq!(walk(Opening::Taraguchi10, &[&TARAGUCHI_TO_STONE_4[..], &rest].concat()), One);
}

#[test]
fn swap() {
    let script = [
        ("seat 1 is to place 3 more stones", "a1"),
        ("seat 1 is to place 2 more stones", "o15"),
        ("seat 1 is to place 1 more stone", "c9"),
        ("seat 2 is to choose black or white", "black"),
    ];
    assert_eq!(walk(Opening::Swap, &script), Two);
}

#[test]
fn pro() {
    let script = [
        ("seat 1 is to place 1 more stone, on the centre", "h8"),
        ("seat 2 is to place 1 more stone", "h9"),
        ("seat 1 is to place 1 more stone, more than 2 points from the centre", "k8"),
    ];
    assert_eq!(walk(Opening::Pro, &script), One);
}

#[test]
fn a_stone_must_be_in_its_zone() {
    for (opening, plays, outside, room) in [
        (Opening::Rif, "", "h9", 1),
        (Opening::Rif, "h8", "h10", 8),
        (Opening::Rif, "h8, h9", "k8", 23),
        (Opening::Taraguchi10, "h8, white, h9, black, h10, white", "d8", 46),
        (Opening::Taraguchi10, "h8, white, h9, black, h10, white, e5, black", "m13", 77),
        (Opening::Pro, "h8, h9", "j10", 200),
    ] {
        let game = opened(opening, plays);
        assert!(matches!(refusal(&game, outside), Refusal::OutsideZone { .. }), "{plays}");
        assert_eq!(game.legal_points().count(), room, "{plays}");
    }
    assert_eq!(
        refusal(&opened(Opening::Rif, "h8, h9"), "a1").to_string(),
        "a1 is outside this stone's zone; place it within 2 points of the centre, h8"
    );
    let off_board = IllegalMove::OffBoard(point("p1"), Size::default());
    assert_eq!(refusal(&opened(Opening::Rif, "h8"), "p1"), off_board.into());
}

#[test]
fn only_the_step_that_is_due_is_taken() {
    let choosing = opened(Opening::Taraguchi10, "h8");
    let underway = Refusal::OpeningUnderway(choosing.opening_step().unwrap());
    for text in ["h9", "pass", "ten", "two_more", "declare 2", "propose h9", "select h9"] {
        assert_eq!(refusal(&choosing, text), underway, "{text}");
    }
    assert_eq!(choosing.clone().act(One, Action::Undo(1), second(0)), Err(underway));

    let over = opened(Opening::Swap, "h8, h9, j10, black");
    for text in ["white", "declare 2", "propose a1", "select a1"] {
        assert_eq!(refusal(&over, text), Refusal::NoChoiceDue, "{text}");
    }
}

#[test]
fn an_opening_must_suit_the_rule_the_size_and_the_board() {
    use Opening::{Pro, Rif, Swap, Swap2};
    for (opening, rule, size, moves, expected) in [
        (Rif, Rule::Standard, 15, "", StartError::OpeningNeedsRenju(Rif)),
        (Rif, Rule::Renju, 19, "", StartError::OpeningNeedsRenju(Rif)),
        (Swap2, Rule::Renju, 15, "", StartError::OpeningNotForRenju(Swap2)),
        (Swap, Rule::Caro, 15, "h8", StartError::OpeningNeedsEmptyBoard(Swap)),
        (Pro, Rule::Freestyle, 5, "", StartError::TooSmallForPro),
    ] {
        assert_eq!(Game::new(played(rule, size, moves), Terms::new(opening, None)), Err(expected));
    }
}

#[test]
fn an_opening_is_read_by_its_name() {
    for &opening in Opening::ALL {
        assert_eq!(opening.name().to_uppercase().parse(), Ok(opening));
    }
    assert!("tarannikov".parse::<Opening>().is_err());
}
