use super::*;

const ROWS: [&str; 5] = ["@    ", "     ", "  O  ", "     ", "    @"];

#[test]
fn row_one_comes_first_and_line_ends_change_nothing() {
    let expected = position(Rule::Freestyle, 5, "a1 c3 e5");
    for file in
        [ROWS.concat(), ROWS.concat() + "\r\n", ROWS.join("\n"), ROWS.join("\r\n") + "\r\n\r\n"]
    {
        let position = open(file).record.position;
        assert_eq!((position.board(), position.turn()), (expected.board(), Color::White));
    }
    let told = read(ROWS.concat().as_bytes(), &options(|o| o.first = Some(Color::Black))).unwrap();
    assert_eq!(told.record.position.turn(), Color::Black);
}

#[test]
fn spaces_alone_are_an_empty_board() {
    assert_eq!(open(" ".repeat(36)).record.position, position(Rule::Freestyle, 6, ""));
}

#[test]
fn a_grid_that_lost_its_spaces_is_refused() {
    refused(ROWS.map(str::trim_end).join("\n"), &["line 1", "spaces"]);
    refused(&ROWS.concat()[1..], &["24 points"]);
}

#[test]
fn a_board_that_is_already_won_opens_as_a_finished_game() {
    let won = open(format!("{:25}", "@@@@@OOOO"));
    assert_eq!(won.record.position.winner(), Some(Color::Black));
    assert!(won.warnings[0].contains("no order"));
    refused(format!("{:25}", "@@@@@OOOOO"), &["no one move"]);
}
