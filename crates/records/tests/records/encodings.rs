use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};

use super::*;

/// The second byte of 表 and 能 in Shift-JIS, and of 乗 in GBK, is `\`. That of 評 and 乚 is `]`.
const PLAYERS: [(&Encoding, [&str; 2]); 13] = [
    (GBK, ["张伟", "王芳"]),
    (GBK, ["李娜", "刘洋"]),
    (GBK, ["黑方", "白方"]),
    (GBK, ["小明", "Engine"]),
    (GBK, ["五子棋爱好者乗", "连珠乚俱乐部"]),
    (GBK, ["abc", "王錦"]),
    (SHIFT_JIS, ["山田太郎", "佐藤花子"]),
    (SHIFT_JIS, ["鈴木", "田中"]),
    (SHIFT_JIS, ["くろの代表", "しろの評価能"]),
    (WINDOWS_1252, ["José", "Müller"]),
    (WINDOWS_1252, ["André", "Zoë"]),
    (WINDOWS_1251, ["Иван Петров", "Анна Смирнова"]),
    (UTF_8, ["张伟", "Zoë"]),
];

fn open_as(file: &[u8], label: &str) -> Reading {
    read(file, &options(|o| o.encoding = Some(label.parse().unwrap()))).unwrap()
}

fn sgf(claim: &str, [black, white]: [&str; 2]) -> String {
    format!("(;{claim}PB[{black}]PW[{white}];B[hh];W[hg])")
}

#[test]
fn a_given_encoding_decides_and_otherwise_a_declared_one() {
    for (encoding, players) in PLAYERS {
        let file = |claim: &str| encoding.encode(&sgf(claim, players)).0.into_owned();
        let declared = open(file(&format!("CA[{}]", encoding.name())));
        assert_eq!((names(&declared), moves(&declared).as_str()), (players, "h8 h9"));
        for claim in ["", "CA[UTF-8]", "CA[koi8-r]"] {
            assert_eq!(open_as(&file(claim), encoding.name()), declared, "{claim}");
        }
    }
}

#[test]
fn the_guess_favours_no_language() {
    for (encoding, players) in [
        (GBK, ["五子棋爱好者乗", "连珠乚俱乐部"]),
        (SHIFT_JIS, ["くろの代表", "しろの評価能"]),
        (EUC_KR, ["김민준", "이서연"]),
        (BIG5, ["陳大文", "林志明"]),
        (WINDOWS_1250, ["Jiří Dvořák", "Tomáš Růžička"]),
        (WINDOWS_1251, ["Иван Петров", "Анна Смирнова"]),
        (WINDOWS_1252, ["José", "Müller"]),
        (UTF_8, ["张伟", "Zoë"]),
    ] {
        for claim in ["", "CA[UTF-8]"] {
            assert_eq!(names(&open(encoding.encode(&sgf(claim, players)).0)), players);
        }
    }
}

#[test]
fn a_declared_encoding_that_the_bytes_break_is_passed_over() {
    let reading = open("(;CA[gb2312]DT[2024年4月25日];B[hh];W[hg])");
    assert_eq!(reading.record.info.date.as_deref(), Some("2024年4月25日"));
    assert_eq!(moves(&reading), "h8 h9");
}

#[test]
fn the_wrong_encoding_is_pointed_out() {
    let file = GBK.encode(&sgf("", ["张伟", "王芳"])).0.into_owned();
    assert!(open_as(&file, "utf-8").warnings[0].contains("not valid UTF-8"));
    let lost_bracket = open_as("(;PW[日];B[hh];W[hg])".as_bytes(), "gbk");
    assert!(lost_bracket.warnings[0].contains("runs on into a move"));
    for label in ["klingon", "", "replacement"] {
        let error = label.parse::<gomoku_records::Encoding>().unwrap_err();
        assert!(error.to_string().contains("not an encoding"));
    }
}

#[test]
fn a_comment_cut_in_mid_character_costs_no_move() {
    let file = ["(;PB[张伟]PW[王芳]C[好".as_bytes(), &"棋".as_bytes()[..1], b"];B[hh])"].concat();
    assert_eq!(moves(&open(file)), "h8");
}

#[test]
fn byte_order_marks_and_utf_16_change_nothing() {
    let grid = format!("{:25}", " @");
    for text in [
        "(;PB[张伟];B[hh])\r\n",
        "Piskvorky 15x15\r\n8,8\r\n",
        "[Black \"a\"]\r\n1. h8 *",
        "h8",
        &grid,
    ] {
        let little =
            |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
        let marked = format!("\u{FEFF}{text}");
        for reading in [
            open(&marked),
            open(little(&marked)),
            open(big(&marked)),
            open_as(&little(&marked), "gbk"),
            open_as(&little(text), "utf-16le"),
            open_as(&big(text), "utf-16be"),
        ] {
            assert_eq!(reading, open(text));
        }
        refused(little(text), &["utf-16le"]);
    }
}
