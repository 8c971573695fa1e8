use super::*;

const MINUTE_EACH: TimeControl =
    TimeControl { initial: Duration::from_mins(1), increment: Duration::ZERO };

/// The limits in seconds for a first move, for each move and for an idle turn.
fn limited(game: Game, seconds: [Option<u64>; 3]) -> Game {
    let mut deadlines = Deadlines::default();
    [deadlines.first_move, deadlines.each_move, deadlines.idle] =
        seconds.map(|limit| limit.map(Duration::from_secs));
    game.with_deadlines(deadlines)
}

fn timed(moves: &str) -> Game {
    game(Terms::new(Opening::Free, Some(MINUTE_EACH)), moves)
}

#[test]
fn the_nearest_limit_is_the_deadline_and_idling_only_stands_in() {
    let untimed = |moves| game(Terms::default(), moves);
    for (game, limits, expected) in [
        (untimed("h8"), [Some(30), Some(10), None], Some(30)),
        (untimed("h8"), [None, Some(10), None], Some(10)),
        (untimed("h8, h9"), [Some(30), None, None], None),
        (untimed("h8, h9"), [Some(30), None, Some(500)], Some(500)),
        (timed("h8"), [None, None, Some(5)], Some(5)),
        (timed("h8, h9"), [None, None, Some(5)], Some(60)),
        (timed("h8, h9"), [None, Some(10), None], Some(10)),
        (timed("h8, h9"), [None, Some(90), None], Some(60)),
    ] {
        let game = limited(game, limits);
        assert_eq!(game.deadline(), expected.map(second), "{game:?}");
    }
}

#[test]
fn a_missed_first_move_aborts_and_a_later_one_loses() {
    let mut first = limited(timed("h8"), [Some(30), None, None]);
    assert!(!first.check_deadline(second(29)));
    assert_eq!(first.act(Two, play("h9"), second(30)), Err(Refusal::Over));
    assert!(first.check_deadline(second(30)));
    assert_eq!(first.phase(), Phase::Aborted);

    let mut later = limited(timed("h8, h9"), [None, Some(10), None]);
    assert!(later.check_deadline(second(50)));
    let last_turn = Duration::from_secs(10);
    assert_eq!(
        later.outcome(),
        Some(Outcome { winner: Some(Two), reason: Reason::Timeout, last_turn })
    );
}

#[test]
fn a_missed_first_move_can_be_made_to_lose() {
    for (moves, winner) in [("", Two), ("h8", One)] {
        let mut deadlines = Deadlines::default();
        deadlines.first_move = Some(Duration::from_secs(30));
        deadlines.forfeit_first_move = true;
        let mut game = timed(moves).with_deadlines(deadlines);
        assert!(game.check_deadline(second(30)));
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.winner, outcome.reason), (Some(winner), Reason::Timeout));
    }
}

#[test]
fn an_untimed_seat_takes_as_long_as_it_needs() {
    let mut game = limited(timed("h8, h9, a1"), [None, Some(10), None]).with_untimed_seat(Two);
    assert_eq!((game.deadline(), game.clocks().unwrap().running), (None, None));
    game.act(Two, play("a2"), second(900)).unwrap();
    assert_eq!(game.clocks().unwrap().left, [MINUTE_EACH.initial; 2]);
    assert_eq!(game.deadline(), Some(second(910)));
}

#[test]
fn an_undo_does_not_stop_the_clock_or_allow_an_abort() {
    let mut game = timed("h8, h9");
    game.act(One, Action::Undo(1), second(5)).unwrap();
    assert_eq!(game.deadline(), Some(second(65)));
    assert_eq!(game.act(Two, Action::Abort, second(6)), Err(Refusal::TooLateToAbort));
    game.act(Two, play("i9"), second(15)).unwrap();
    assert_eq!(game.clocks().unwrap().left[1], Duration::from_secs(50));

    let saved = timed("").with_underway_after(game.underway_after());
    assert_eq!(saved.restore(game.steps().to_vec(), game.phase()), Ok(game));
}

#[test]
fn the_first_move_deadline_covers_the_openers_whole_turn() {
    // No clock runs yet, so nothing else would end the game.
    let terms = Terms::new(Opening::Yamaguchi, Some(MINUTE_EACH));
    for plays in ["h8", "h8, h9, j10"] {
        let mut game = limited(game(terms, plays), [Some(30), None, None]);
        assert_eq!(game.deadline(), Some(second(30)));
        assert!(game.check_deadline(second(30)));
        assert_eq!(game.phase(), Phase::Aborted);
    }
}

#[test]
fn an_arbiter_annuls_a_live_game_but_not_a_result() {
    let mut game = timed("h8, h9, i9");
    assert_eq!((game.annul(), game.phase()), (Ok(()), Phase::Aborted));
    assert_eq!(timed("h8, a1, i8, a2, j8, a3, k8, a4, l8").annul(), Err(Refusal::Over));
}
