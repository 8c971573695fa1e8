use encoding_rs::GBK;

use super::*;

const BLACK_WINS: &str = "B(H,8);W(A,1);B(I,8);W(A,3);B(J,8);W(A,5);B(K,8);W(A,7);B(L,8)";

fn file(result: &str, moves: &str) -> String {
    format!("{{[C5][东风队][长城队][{result}][2023.07.29 14:00 重庆][2023 CCGC];{moves}}}")
}

#[test]
fn a_record_is_read_in_either_encoding() {
    let text = file("和棋", "B(H,8)MARK[1];\nw( o , 15 );");
    for reading in [open(&text), open(GBK.encode(&text).0)] {
        assert_eq!(reading.record.position, position(Rule::Renju, 15, "h8 o15"));
        assert_eq!((names(&reading), recorded(&reading)), (["东风队", "长城队"], Some(None)));
        assert_eq!(reading.record.info.date.as_deref(), Some("2023.07.29 14:00"));
        assert_eq!(reading.record.info.event.as_deref(), Some("2023 CCGC"));
        warns(&reading, "may have swapped");
        warns(&reading, "so renju is used");
    }
}

#[test]
fn only_the_board_tells_which_colour_won_and_so_which_team_had_it() {
    for (result, black) in [("先手胜", "东风队"), ("后手胜", "长城队")] {
        let won = open(file(result, BLACK_WINS));
        assert_eq!((won.record.position.winner(), names(&won)[0]), (Some(Color::Black), black));

        let resigned = open(file(result, "B(H,8)"));
        assert_eq!(resigned.record.result(), None);
        warns(&resigned, "which colour won");
    }
}

#[test]
fn a_broken_record_is_refused() {
    refused(file("", "B(H,8)").replace("C5", "C6"), &["\"C6\"", "[C5]"]);
    refused(file("", "B(H,8)").replace('}', ""), &["closing }"]);
    refused(file("", "B(H,8)};W(H,9)"), &["after the game's closing"]);
    refused(file("", "B(H,8);\nW(8,H)"), &["line 2", "W(8,H)", "not a move"]);
    refused(file("", "B(H,8);B(H,9)"), &["out of turn"]);
}
