//! Reviews, defences and the order of lines, checked with the plain referee.
#![allow(clippy::unwrap_used)]

use gomoku_engine::{Analysis, Engine, Grade, Limits, Reason, Review, Stop, Strength};
use gomoku_rules::{
    Color, Point, Position, Rule, Size, Timestamp, parse_points,
    referee::{Action, Game, Opening, Play, Proposal, Terms},
};

fn played(rule: Rule, turns: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    for turn in turns.split_whitespace() {
        match turn {
            "pass" => position.pass().unwrap(),
            point => position.play(point.parse().unwrap()).unwrap(),
        }
    }
    position
}

fn concluded(end: &Position) -> Game {
    Game::concluded(end.clone(), None)
}

fn make(game: &mut Game, play: Play) {
    game.act(game.seat_to_act(), Action::Play(play), Timestamp::from_millis(0)).unwrap();
}

/// A game after `plays`, which commas part.
fn opened(opening: Opening, plays: &str) -> Game {
    let rule = if opening.is_for_renju() { Rule::Renju } else { Rule::Freestyle };
    let mut game = Game::new(played(rule, ""), Terms::new(opening, None)).unwrap();
    game.begin(Timestamp::from_millis(0));
    plays.split_terminator(',').for_each(|play| make(&mut game, play.parse().unwrap()));
    game
}

/// The first point of each line of a hint.
fn hinted(game: &Game, ply: usize, lines: usize) -> Vec<Point> {
    let hint = Engine::new().hint(game, ply, lines, Limits::default().nodes(10_000)).unwrap();
    hint.lines.iter().map(|line| line.moves[0]).collect()
}

fn analysed(position: &Position, lines: usize, nodes: u64) -> Analysis {
    Engine::new().analyse(position, lines, Limits::default().nodes(nodes)).unwrap()
}

fn weak_game(rule: Rule, side: u8, seed: u64) -> Position {
    let mut engine = Engine::new();
    let mut position = Position::new(rule, Size::new(side).unwrap());
    let strength = Strength::from_rating(700).unwrap();
    while let Some(point) = engine.reply_at(&position, strength, seed, Limits::default()) {
        position.play(point).unwrap();
    }
    position
}

/// Replays each fault's line, and says how many there are.
fn check_faults(end: &Position, review: &Review) -> usize {
    assert_eq!(review.annotations.len(), end.moves().len());
    let mut before = end.clone();
    let mut faults = 0;
    for annotation in review.annotations.iter().rev() {
        let remark = annotation.remark;
        assert_eq!(before.undo(), Some(remark.played));
        assert_eq!(before.turn(), annotation.color);
        before.check(remark.best).unwrap();
        let Some(fault) = &annotation.fault else { continue };
        assert!(
            remark.best != remark.played && ![Grade::Best, Grade::Good].contains(&remark.grade)
        );

        let mut replay = before.clone();
        if matches!(fault.reason, Reason::MissedBlock | Reason::AllowedWin) {
            replay.play(remark.played).unwrap();
        }
        let winner = replay.turn();
        fault.line.iter().for_each(|&point| replay.play(point).unwrap());
        assert_eq!(replay.winner(), Some(winner), "{annotation:?} in {end:?}");
        faults += 1;
    }
    faults
}

#[test]
fn every_line_of_a_review_ends_in_a_five_under_every_rule() {
    let mut engine = Engine::new();
    for rule in Rule::ALL {
        let mut faults = 0;
        for (seed, side) in (0..).zip([6, 8, 11, 15, 15, 20]) {
            let end = weak_game(rule, side, seed);
            let review = engine.annotate(&concluded(&end), Limits::default().nodes(60_000));
            faults += check_faults(&end, &review);
            let blamed = review.turning_point.map(|index| review.annotations[index].color);
            assert_eq!(blamed, end.winner().map(|winner| !winner), "{end:?}");
        }
        assert!(faults >= 4, "only {faults} faults came up under {rule}");
    }
}

#[test]
fn a_pass_changes_whose_move_is_judged() {
    let end = played(Rule::Renju, "a1 h8 a15 i8 o1 j8 pass k8 o15 l8");
    let review = Engine::new().annotate(&concluded(&end), Limits::default().nodes(100_000));
    check_faults(&end, &review);
    let [.., before_the_pass, after_it, _, _] = &review.annotations[..] else {
        panic!("{review:?}")
    };
    for annotation in [before_the_pass, after_it] {
        assert_eq!(annotation.color, Color::White);
        assert!(annotation.remark.black_win_chance < 0.5, "{annotation:?}");
    }
    assert_eq!((after_it.remark.grade, &after_it.fault), (Grade::Best, &None));
}

#[test]
fn a_block_that_renju_forbids_is_not_missed() {
    let end = played(Rule::Renju, "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1 o15 g7");
    let review = Engine::new().annotate(&concluded(&end), Limits::default().nodes(100_000));
    check_faults(&end, &review);
    assert_eq!(review.annotations[10].fault, None);
}

#[test]
fn a_review_that_is_stopped_still_sees_a_missed_five() {
    let stop = Stop::default();
    stop.raise();
    let end = played(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 a7 o15 a9 g8");
    let review = Engine::new().annotate(&concluded(&end), Limits::default().stop(stop));
    check_faults(&end, &review);
    assert_eq!(review.annotations[8].fault.as_ref().unwrap().reason, Reason::MissedFive);
}

#[test]
fn the_defences_to_an_open_three_are_its_ends_and_the_counter_fours() {
    let defences = |moves| analysed(&played(Rule::Freestyle, moves), 1, 100_000).defences;
    assert_eq!(defences("b2 k10 c2 l11 d2"), Some(parse_points("a2 e2 f2").unwrap()));
    assert_eq!(defences("b2 d4 c5"), None);
    let with_fours = defences("b2 o15 c2 o14 o1 o13 d2").unwrap();
    assert_eq!(with_fours, parse_points("a2 e2 f2 o11 o12").unwrap());
}

#[test]
fn a_move_that_is_no_defence_loses_and_is_not_the_best() {
    let mut threats = 0;
    for (seed, rule) in (0..8).zip(Rule::ALL.into_iter().cycle()) {
        let mut position = weak_game(rule, 11, seed);
        for _ in 0..6 {
            position.undo();
            let analysis = analysed(&position, 1, 40_000);
            let Some(defences) = analysis.defences.filter(|list| !list.is_empty()) else {
                continue;
            };
            assert!(defences.contains(&analysis.lines[0].moves[0]), "{position:?}");
            let is_idle = |point: &Point| !defences.contains(point);
            let mut after = position.clone();
            after.play(position.legal_moves().find(is_idle).unwrap()).unwrap();
            let winner = analysed(&after, 1, 200_000).forced_win.map(|win| win.winner);
            assert_eq!(winner, Some(after.turn()), "{after:?}");
            threats += 1;
        }
    }
    assert!(threats >= 5, "only {threats} threats came up");
}

#[test]
fn a_later_line_that_scores_higher_comes_first_with_its_own_score() {
    // Lowering it to the first line's score would leave the two equal.
    let mut ties = 0;
    for seed in 0..20 {
        let mut position = weak_game(Rule::Standard, 15, seed);
        while position.moves().len() > 4 {
            position.undo();
        }
        let lines = analysed(&position, 3, 6_000).lines;
        assert!(lines.is_sorted_by(|one, next| one.score >= next.score), "{lines:?}");
        ties += lines.windows(2).filter(|pair| pair[0].score == pair[1].score).count();
    }
    assert!(ties <= 2, "{ties} of 40 lines tie with the one before");
}

#[test]
fn hints_and_best_moves_keep_to_the_points_that_the_opening_allows() {
    let mut engine = Engine::new();
    for (opening, plays) in [
        (Opening::Pro, "h8,h9,k8"),
        (Opening::Rif, "h8,h9,j10,black,i9,propose a1 a2,select a2"),
        (Opening::Yamaguchi, "h8,i9,f6,declare 1,white,a1,propose o15"),
        (Opening::Taraguchi10, "h8,white,i9,black,j10,black,k11,white,l12,black"),
    ] {
        let mut game = opened(opening, "");
        // For each stone, the points that were open to it.
        let mut allowed = Vec::new();
        for play in plays.split(',').map(|play| play.parse::<Play>().unwrap()) {
            if play.stone().is_some() {
                allowed.push(game.legal_points().collect::<Vec<_>>());
            }
            make(&mut game, play);
        }
        let review = engine.annotate(&game, Limits::default().nodes(30_000));
        for (ply, allowed) in allowed.iter().enumerate() {
            let mut points = hinted(&game, ply, 5);
            points.push(review.annotations[ply].remark.best);
            assert!(points.iter().all(|at| allowed.contains(at)), "{opening} {ply}: {points:?}");
        }
    }
}

#[test]
fn a_hint_before_a_choice_is_for_the_stone_after_it() {
    let game = opened(Opening::Taraguchi10, "h8");
    let centre = game.position().moves()[0];
    let distances: Vec<_> = hinted(&game, 1, 20).iter().map(|at| at.distance(centre)).collect();
    assert_eq!(distances, [1; 8]);
}

#[test]
fn the_points_of_a_hint_can_be_proposed_together() {
    // Four stones with a fourfold symmetry.
    let mut game = opened(Opening::Yamaguchi, "h8,h9,i9,declare 5,black,i8");
    let points = hinted(&game, 4, 5);
    make(&mut game, Play::Propose(Proposal::new(&points).unwrap()));
}

#[test]
fn a_hint_selects_the_proposal_that_is_worst_for_black() {
    let game = opened(Opening::Rif, "h8,h9,i9,black,g7,propose a1 i7");
    assert_eq!(hinted(&game, 4, 1), parse_points("a1").unwrap());
    assert_eq!(hinted(&game, 4, 5), parse_points("a1 i7").unwrap());
}

#[test]
fn a_pass_is_answered_by_a_pass_only_from_behind() {
    // White has an open four, and throws it away.
    let behind = analysed(&played(Rule::Renju, "a1 h8 a15 i8 o1 j8 o15 k8 a8 pass"), 1, 20_000);
    assert!(behind.should_pass);
    assert_eq!((behind.forced_win, behind.defences), (None, Some(Vec::new())));

    let ahead = analysed(&played(Rule::Renju, "a1 h8 a15 i8 o1 j8 pass"), 1, 20_000);
    assert!(!ahead.should_pass);
    assert_eq!(ahead.forced_win.unwrap().winner, Color::White);
}
