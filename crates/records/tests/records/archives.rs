//! Files of many games, and what they say of each.

use std::num::NonZero;

use gomoku_records::{Format, ReadError, read_all};

use super::*;

/// Each game's moves, or its error.
fn all(file: &str) -> Vec<String> {
    let games = read_all(file.as_bytes(), &ReadOptions::default(), 10).unwrap();
    let summary = |game: Result<Reading, ReadError>| match game {
        Ok(reading) => moves(&reading),
        Err(error) => error.to_string(),
    };
    games.into_iter().map(summary).collect()
}

fn info(reading: &Reading) -> [Option<&str>; 3] {
    let info = &reading.record.info;
    [&info.date, &info.event, &info.round].map(Option::as_deref)
}

#[test]
fn a_broken_game_costs_no_other_and_is_named_by_its_line_in_the_file() {
    for (good, broken) in [
        ("(;GM[4];B[hh])", "(;GM[4];B[h8])"),
        ("(;GM[4];B[hh])", "(;GM[4];B[hh]"),
        ("(;GM[4];B[hh])", "(;GM[4];B[hh"),
        ("(;GM[4];B[hh])", "(;GM[4]C[cut short"),
        ("(;GM[4];B[hh])", "(;GM[4];B[hh]);W[aa])"),
        ("(;GM[4];B[hh])", "(;GM[4];B[hh] ? )"),
        ("Piskvorky 15x15\n8,8", "Piskvorky 15x16\n8,8"),
        ("[Event \"a\"] 1. h8 *", "[Event \"a\"] 1. h8 i99 *"),
        ("{[C5];B(H,8)}", "{[C5];B(H,8);W(H"),
        ("https://gomocalc.com/#/h8", "https://gomocalc.com/"),
    ] {
        let file = [good, broken, good, good].join("\n");
        let games = all(&file);
        assert_eq!([&games[0], &games[2], &games[3]], ["h8"; 3], "{broken}");
        let line = 1 + good.lines().count();
        assert!(games[1].starts_with(&format!("line {line}: ")), "{}", games[1]);

        let last = read(file.as_bytes(), &options(|o| o.game = NonZero::new(4))).unwrap();
        assert_eq!((games.len(), moves(&last).as_str()), (4, "h8"));
    }
}

#[test]
fn a_text_that_looks_like_a_game_stays_text() {
    assert_eq!(all(r"(;GM[4]C[Start with (;GM[4\])];B[hh])"), ["h8"]);
    for name in ["(;GM[4", ";B[hh"] {
        let mut record = open("h8").record;
        record.names[0] = Some(name.to_owned());
        let reading = open(record.write(Format::Sgf).unwrap());
        assert_eq!((reading.record, reading.warnings), (record, vec![]));
    }
}

#[test]
fn tags_with_no_moves_are_not_given_to_the_next_game() {
    let games = all("[Event \"a\"]\n[Size \"9\"]\n\n[Event \"b\"]\n1. o15 *");
    assert!(games[0].contains("neither moves"));
    assert_eq!(games[1], "o15");
}

#[test]
fn a_file_of_one_game_is_an_archive_too() {
    assert_eq!(all("h8 i9"), ["h8 i9"]);
    assert_eq!(all("\x01\x70"), ["h8"]);
    assert!(read_all(b" \n", &ReadOptions::default(), 10).is_err());
}

#[test]
fn the_caller_caps_the_number_of_games() {
    let count = |games| {
        let file = "(;B[hh])".repeat(games);
        read_all(file.as_bytes(), &ReadOptions::default(), 2000).map(|games| games.len())
    };
    assert_eq!(count(2000), Ok(2000));
    assert_eq!(count(2001), Err(ReadError::TooManyGames { limit: 2000 }));
}

#[test]
fn the_date_event_and_round_are_kept_as_the_file_gave_them() {
    let sgf = open(r"(;DT[2025-03-01]EV[Cup [A\]]RO[3 (final)];B[hh])");
    assert_eq!(info(&sgf), [Some("2025-03-01"), Some("Cup [A]"), Some("3 (final)")]);
    assert_eq!(open(sgf.record.write(Format::Sgf).unwrap()), sgf);

    let tags = open("[Event \"Cup\"]\n[Date \"2020.12.30\"]\n[Round \"2\"]\n1. h8 *");
    assert_eq!(info(&tags), [Some("2020.12.30"), Some("Cup"), Some("2")]);
    let unknown = open("[Event \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]\n1. h8 *");
    assert!(unknown.record.info.is_empty());

    let long = open(format!("(;EV[a\nb{}])", "c".repeat(500)));
    assert_eq!(info(&long)[1], Some(format!("a b{}", "c".repeat(97)).as_str()));
}
