//! Pasted moves, and PlayOK's text.

use super::*;

fn playok(moves: &str) -> String {
    let score = moves.rsplit(' ').next().unwrap();
    format!(
        "[Event \"?\"]\n[Black \"opener\"]\n[White \"other\"]\n[Result \"{score}\"]\n[GameType \"61,15\"]\n\n{moves}\n\n"
    )
}

#[test]
fn every_way_of_pasting_moves_gives_the_same_game() {
    for text in [
        "h8 i9 j10",
        "h8,i9,j10",
        "H8I9J10",
        "1. h8 i9 2. j10",
        "1.h8\n\n2.i9\r3) j10 *",
        r#"["h8", "i9"; "j10"]"#,
        "Ｈ８　Ｉ９　Ｊ１０",
        "１．ｈ８、ｉ９。２．ｊ１０",
        "h8，i9；j10",
        "h8-i9-j10",
        "h8 – i9 → j10.",
        "h8->i9/j10",
        "1. h8 2. i9 3. j10!",
        "h8!? i9?? j10 !",
        "黑H8 白I9 黑J10",
        "黑1：H8，白2：I9，黑3：J10",
        "1.黒h8白方:i9●j10",
        "B:h8 W:i9 B j10",
        "Black: h8\nWhite: i9\nBlack: j10",
    ] {
        assert_eq!(moves(&open(text)), "h8 i9 j10", "{text}");
    }
}

#[test]
fn a_list_with_anything_else_in_it_is_refused() {
    refused("h8 i9\nj1O", &["line 2", "\"O\""]);
    refused("h8 i9 j1 1", &["\"1\""]);
    refused("1. h8 i9 3. j10", &["\"3.\"", "move number"]);
    refused("h8 i9 1-0 j10", &["after the result"]);
    refused("黑H8 黑I9 白J10", &["move 2", "out of turn"]);
    refused("黑H8 白", &["ends on white"]);
    refused("1. h8 - 2. i9", &["pass"]);
    refused("h8--i9", &["not a point"]);
    refused("h8 p16", &["p16", "no size"]);
    refused("Dear reader", &["not SGF", "\"Dear\""]);
    refused("\r\n", &["empty"]);
    refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &["not text"]);
}

#[test]
fn a_list_that_gives_colours_may_start_with_white() {
    assert_eq!(open("白H8 黑I9").record.position.start().first, Color::White);
}

#[test]
fn a_game_that_hangs_on_the_rule_says_so() {
    let six = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8";
    assert!(open(six).warnings[0].contains("line of 6"));
    refused(format!("{six} b1 b2"), &["move 12", "give the rule"]);
    let renju = read(six.as_bytes(), &options(|o| o.rule = Some(Rule::Renju))).unwrap();
    assert!(renju.warnings[0].contains("f8 makes an overline"), "{:?}", renju.warnings);
}

#[test]
fn playok_names_and_scores_follow_the_seats_through_swap2() {
    for (opening, black) in [
        ("1. a1 c1 2. e1 black 3. g1 i1 4. k1", "other"),
        ("1. a1 c1 2. e1 white 3. -- g1 4. i1 k1", "opener"),
        ("1. a1 c1 2. e1 g1 3.\ni1 -- 4. black k1", "opener"),
        ("1. a1 c1 2. e1 g1 3. i1 -- 4. white -- 5. k1", "other"),
    ] {
        let reading = open(playok(&format!("{opening} 1-0")));
        assert_eq!(reading.record.position, position(Rule::Standard, 15, "a1 c1 e1 g1 i1 k1"));
        let opener = if black == "opener" { Color::Black } else { Color::White };
        assert_eq!((names(&reading)[0], recorded(&reading)), (black, Some(Some(opener))));
        assert!(reading.warnings.is_empty());
    }
}

#[test]
fn a_doubtful_playok_result_is_not_kept() {
    let opening = "1. a1 c1 2. e1 black 3. g1";
    for (file, warning) in [
        (playok(&format!("{opening} -- 4. i1 1-0")), "pass"),
        (playok("1. a1 c1 2. e1 g1 3. i1 k1 1-0"), "choice is missing"),
        (playok(&format!("{opening} 1-0")).replace(" 1-0\n", ""), "cut short"),
        (playok(&format!("{opening} 1-0")).replace(" 1-0\n", " 0-1"), "differ"),
    ] {
        let reading = open(&file);
        assert_eq!(recorded(&reading), None);
        assert!(reading.warnings[0].contains(warning), "{:?}", reading.warnings);
    }
}

#[test]
fn tags_for_the_rule_and_size_count_and_tags_alone_are_no_game() {
    let reading = open("[Rule \"Renju\"] [Size \"19\"] 1. s19 *");
    assert_eq!(reading.record.position, position(Rule::Renju, 19, "s19"));
    refused("[Event \"x\"]", &["neither moves"]);
}

#[test]
fn a_playok_file_may_hold_hundreds_of_games() {
    let file = playok("1. h8 0-1").repeat(299) + &playok("1. a1 1/2-1/2");
    refused(&file, &["300 games"]);
    let last = read(file.as_bytes(), &options(|o| o.game = std::num::NonZero::new(300))).unwrap();
    assert_eq!((moves(&last).as_str(), recorded(&last)), ("a1", Some(None)));
}
