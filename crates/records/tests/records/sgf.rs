use gomoku_records::{Format, ReadError};

use super::*;

#[test]
fn the_first_variation_is_the_main_line() {
    assert_eq!(moves(&open("(;GM[4]FF[4]SZ[15];B[hh];W[hg] (;B[ih]) (;B[gg]))")), "h8 h9 i8");
    assert_eq!(moves(&open("(;B[hh](;W[hg](;B[aa])(;B[bb];W[cc]))(;W[dd];B[ee]))")), "h8 h9 a15");
}

#[test]
fn what_real_writers_do_changes_nothing() {
    for file in [
        "( \n ;GM[1];B[hh];W[hg];)---",
        "(;GM[5]5A[gg][ii]B[hh]W[hg])",
        "Saved from (my) server\n(;;b[HH];\nw [ hg ] )(c) nobody",
        "(;SiZe[15:15];Black[hh]Comment[a \\] and (;W[aa\\]) \\\\];White[hg])",
        "(B[hh];W[hg])",
    ] {
        let reading = open(file);
        assert_eq!((moves(&reading).as_str(), reading.warnings.len()), ("h8 h9", 0), "{file}");
    }
}

#[test]
fn the_rule_is_a_name_or_a_number_and_the_caller_outranks_it() {
    for (text, rule) in [
        ("Soosyrv-8", Rule::Renju),
        ("无禁手连珠", Rule::Freestyle),
        ("4", Rule::Renju),
        ("1", Rule::Standard),
        ("9", Rule::Caro),
        ("0", Rule::Freestyle),
    ] {
        assert_eq!(open(format!("(;RU[{text}])")).record.position.rule(), rule);
    }
    assert!(open("(;RU[Japanese])").warnings[0].contains("\"Japanese\" is unknown"));
    let given = options(|o| (o.rule, o.size) = (Some(Rule::Caro), Size::new(9).ok()));
    let reading = read(b"(;RU[Japanese]SZ[99];B[aa])", &given).unwrap();
    assert_eq!(
        (reading.record.position, reading.warnings.len()),
        (position(Rule::Caro, 9, "a9"), 0)
    );
}

#[test]
fn set_up_stones_give_the_turn_to_the_side_with_fewer() {
    for (properties, turn, stones) in [
        ("AB[hh][ig]AW[gi][gh]", Color::Black, 4),
        ("AB[hh][ig]AW[gi]", Color::White, 3),
        ("PL[W]AB[hh]AW[gi]", Color::White, 2),
        ("AB[aa:cb];AE[aa]AW[ba]", Color::White, 5),
    ] {
        let position = open(format!("(;{properties})")).record.position;
        assert_eq!((position.turn(), position.board().stones().count()), (turn, stones));
    }
}

#[test]
fn a_result_is_kept_only_where_the_board_has_none() {
    for (text, result) in [
        ("W+Resign", Some(Some(Color::White))),
        ("b+", Some(Some(Color::Black))),
        ("Draw", Some(None)),
        ("?", None),
        ("Void", None),
    ] {
        assert_eq!(recorded(&open(format!("(;RE[{text}];B[hh])"))), result);
    }
    assert!(open("(;RE[1-0];B[hh])").warnings[0].contains("not understood"));
    let five = open("(;RE[W+R]AB[aa:da];B[ea])");
    assert_eq!((five.record.position.winner(), recorded(&five)), (Some(Color::Black), None));
    assert!(five.warnings[0].contains("differs"));
}

#[test]
fn a_pass_ends_the_reading_and_a_later_result_is_dropped() {
    for pass in ["", "tt"] {
        let reading = open(format!("(;RE[B+R];B[hh];W[{pass}];B[aa])"));
        assert_eq!((moves(&reading).as_str(), recorded(&reading)), ("h8", None));
        assert!(reading.warnings[0].contains("Move 2 is a pass"));
    }
    assert_eq!(recorded(&open("(;RE[0];B[hh];W[];B[])")), Some(None));
    assert_eq!(moves(&open("(;SZ[20];B[tt])")), "t1");
}

#[test]
fn one_of_several_games_must_be_chosen_whatever_the_others_hold() {
    let file = b"(;B[hh])\n(;B[!!])\n(;B[aa])";
    let game = |number| read(file, &options(|o| o.game = std::num::NonZero::new(number)));
    assert_eq!(game(0), Err(ReadError::SeveralGames(3)));
    assert_eq!(moves(&game(3).unwrap()), "a15");
    assert_eq!(
        moves(
            &read(b"(;B[hh])(;B[aa]", &options(|o| o.game = Some(std::num::NonZero::<usize>::MIN)))
                .unwrap()
        ),
        "h8"
    );
    assert_eq!(game(4), Err(ReadError::NoSuchGame { asked: 4, count: 3 }));
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    refused("(;B[hh]\n;W[hg]", &["line 2", "closing"]);
    refused("(;B[hh]\n\n;W[hg)", &["line 3", "never closed"]);
    refused("(;B[hh])\n;W[hg])", &["line 2", "outside"]);
    refused("(;B[h8])", &["\"h8\"", "not a point"]);
    refused("(;B[hh];B[hg])", &["move 2", "out of turn"]);
    refused("(;B[hh]\n;W[hh];B[aa])", &["line 2", "move 2", "h8 already holds"]);
    refused("(;B[hh];W[ss])", &["move 2", "no size"]);
    refused("(;B[hh];AW[aa])", &["before the first move"]);
    refused("(;SZ[15:19])", &["square"]);
    refused("<script>f(a[0])</script>", &["not SGF"]);
    refused("(;size[19];black[hh])", &["capital"]);
    refused("(;GM[2])", &["another game"]);
}

#[test]
fn a_backslash_that_may_have_cost_a_move_is_pointed_out() {
    assert!(open(r"(;GN[C:\];B[hh];W[ii])").warnings[0].contains("GN on line 1"));
}

#[test]
fn a_name_cannot_break_out_of_its_property() {
    let mut record = open("h8").record;
    record.names = [Some(r"a]b\c".into()), Some(r"];W[aa]C[\".into())];
    assert_eq!(open(record.write(Format::Sgf).unwrap()).record, record);
    assert_eq!(names(&open("(;PB[a\u{1B}[2J\nb\u{202E}]PW[ ])")), ["a [2J b", ""]);
}
