use super::*;

fn foul(rows: &[&str]) -> Option<Foul> {
    let (board, point) = drawn(rows);
    assert_eq!(Rule::Renju.foul(&board, point, Color::White), None);
    assert_eq!(Rule::Standard.foul(&board, point, Color::Black), None);
    Rule::Renju.foul(&board, point, Color::Black)
}

#[test]
fn an_overline_is_forbidden_unless_the_stone_also_makes_five() {
    assert_eq!(foul(&["XXX*XX"]), Some(Foul::Overline));
    assert_eq!(foul(&["XXX*XX", "...X", "...X", "...X", "...X"]), None);
}

#[test]
fn two_fours_are_forbidden_even_on_one_line() {
    assert_eq!(foul(&["XXX*", "...X", "...X", "...X"]), Some(Foul::DoubleFour));
    for row in ["X.X*X.X", "XX.*X.XX", "XXX.*.XXX"] {
        assert_eq!(foul(&[row]), Some(Foul::DoubleFour), "{row}");
    }
    assert_eq!(foul(&[".XX*X."]), None);
}

#[test]
fn two_threes_are_forbidden_but_a_four_and_a_three_are_not() {
    assert_eq!(foul(&["", "", "..XX*", "....X", "....X"]), Some(Foul::DoubleThree));
    assert_eq!(foul(&["", "", ".XXX*", "....X", "....X"]), None);
}

#[test]
fn a_three_that_cannot_become_an_open_four_does_not_count() {
    assert_eq!(foul(&["", "", ".OXX*", "....X", "....X"]), None);
    assert_eq!(foul(&["", "", "O.XX*.O", "....X", "....X"]), None);
    assert_eq!(foul(&["", "", "O.XX*..X", "....X", "....X"]), None, "it would end in six");
}

#[test]
fn a_three_whose_only_open_four_is_forbidden_or_five_does_not_count() {
    let column = |stones: usize| {
        let mut rows = vec!["", "", "", "..X.X*", ".....X", ".....X"];
        let filled = ["...X", "...X", "...X", "..X.X*", "...X.X", "...X.X"];
        let unused = 5 - stones;
        rows[unused..].copy_from_slice(&filled[unused..]);
        foul(&rows)
    };
    assert_eq!(column(2), Some(Foul::DoubleThree), "d12 makes a four and a three");
    assert_eq!(column(3), None, "d12 makes a double four");
    assert_eq!(column(4), None, "d12 makes five");
    assert_eq!(column(5), None, "d12 makes an overline");
}

#[test]
fn forbidden_points_are_listed_only_while_black_is_to_move() {
    let mut position = played(Rule::Renju, 15, "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9");
    assert_eq!(position.forbidden(), [(point("f8"), Foul::Overline)]);
    assert_eq!(
        position.play(point("f8")),
        Err(IllegalMove::Forbidden(point("f8"), Foul::Overline))
    );
    position.undo();
    assert_eq!(position.forbidden(), []);
}
