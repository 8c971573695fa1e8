use std::collections::BTreeSet;

use super::*;

#[test]
fn points_are_symmetric_by_the_shape_of_the_stones() {
    for (stones, candidate, expected) in [
        ("h8 h9 j10 i9", "g9", ""),
        ("h8 h9 h10 h7", "i9", "g9"),
        ("h8 i9 j10 g7", "h9", "i8"),
        ("h8 i9 i8 h9", "g8", "j8"),
        ("h8 i9 i8 h7", "j7", "g9"),
        ("h8 h9 h7 h6", "i9", "g9 g6 i6"),
        ("h8 h9 i9 i8", "j8", "g9 h10 i7"),
        ("h8 i9 j8 i7", "i8", ""),
        // The mirror image would be off the board.
        ("h8 i9 i8 h9", "a8", ""),
    ] {
        let symmetries = Symmetries::of(played(Rule::Renju, 15, stones).board());
        let twins: BTreeSet<_> = symmetries.twins(point(candidate)).collect();
        let expected = parse_points(expected).unwrap().into_iter().collect();
        assert_eq!(twins, expected, "{candidate} after {stones}");
    }
}

#[test]
fn a_point_has_eight_images_on_a_board_of_either_parity() {
    for (side, expected) in [(15, "b1 a2 n1 o2 b15 a14 n15 o14"), (6, "b1 a2 e1 f2 b6 a5 e6 f5")] {
        let images = Size::new(side).unwrap().images(point("b1"));
        assert_eq!(images[0], point("b1"));
        assert_eq!(BTreeSet::from(images), parse_points(expected).unwrap().into_iter().collect());
    }
}
