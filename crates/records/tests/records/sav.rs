use super::*;

#[test]
fn a_move_is_its_row_from_the_top_and_then_its_column() {
    let reading = open("19\r\n19\r\n3\r\n9 9\r\n0\t1\r\n18  0\r\n");
    assert_eq!(reading.record.position, position(Rule::Freestyle, 19, "j10 b19 a1"));
    assert_eq!(moves(&open("15\n15\n0\n")), "");
}

#[test]
fn a_broken_game_is_refused() {
    refused("15\n15\n3\n7 7\n6 7\n", &["3 moves", "has 2"]);
    refused("15\n15\n1\n7 7\n6 7\n", &["1 moves", "has 2"]);
    refused("15\n15\n2\n7 7\n6\n", &["line 5", "\"6\""]);
    refused("15\n20\n1\n7 7\n", &["20x15", "square"]);
    refused("15\n15\n2\n2147483647 0\n7 7\n", &["line 4", "off the board"]);
}
