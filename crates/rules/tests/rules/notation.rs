use super::*;

#[test]
fn a_point_is_a_column_letter_then_a_row() {
    assert_eq!(point(" I3 "), Point::new(3, 9).unwrap());
    for each in Size::MAX.points() {
        assert_eq!(point(&each.to_string()), each);
    }
}

#[test]
fn a_row_on_no_board_differs_from_a_malformed_point() {
    for text in ["a0", "a27", "a-1", "a100000000000000000000"] {
        assert_eq!(text.parse::<Point>(), Err(ParsePointError::RowOutOfRange(text.into())));
    }
    for text in ["", "h", "8h", "é8", "h+8", "h8x", "h 8", "h1.5", "h-"] {
        assert_eq!(text.parse::<Point>(), Err(ParsePointError::Malformed(text.into())));
    }
}

#[test]
fn a_list_of_points_needs_no_separators() {
    assert_eq!(parse_points("h8I10,\r\n a1").unwrap(), [point("h8"), point("i10"), point("a1")]);
    assert_eq!(parse_points("h8 resign"), Err(ParsePointError::Malformed("resign".into())));
}

#[test]
fn sizes_run_from_5_to_26() {
    let accepted: Vec<u8> = (0..=255).filter(|&side| Size::new(side).is_ok()).collect();
    assert_eq!(accepted, (5..=26).collect::<Vec<_>>());
}
