//! Tells a game of go from one of five in a row that a go editor saved. Both say `GM[1]`.

use crate::read::draft::{Draft, Spot};

/// Go opens in different corners. Five in a row opens with stones that are closer than this.
const CORNERS_APART: u32 = 9;

/// What a property says that only go would.
pub fn sign_in(name: &str, value: &str) -> Option<&'static str> {
    let number = |text: &str| text.trim().parse::<f64>().unwrap_or_default();
    match name {
        "KM" if number(value) != 0.0 => Some("it has komi"),
        "HA" if number(value) > 1.0 => Some("it has a handicap"),
        "TB" | "TW" => Some("it marks territory"),
        "RE" => {
            let (_, margin) = value.split_once('+')?;
            (number(margin) > 0.0 && margin.contains('.')).then_some("it was won on points")
        }
        _ => None,
    }
}

/// Whether the game opens as go does, on go's board.
pub fn sign_in_opening(draft: &Draft) -> Option<&'static str> {
    let [first, second, ..] = draft.moves() else { return None };
    let (Spot::FromTop { x, y }, Spot::FromTop { x: next_x, y: next_y }) =
        (first.spot?, second.spot?)
    else {
        return None;
    };
    let distance = x.abs_diff(next_x).max(y.abs_diff(next_y));
    let is_on_19 = draft.size.as_ref().is_none_or(|size| size.text == "19");
    let near_a_corner = |x, y| [x, y].iter().all(|line| matches!(line, 3..=5 | 15..=17));
    (is_on_19 && near_a_corner(x, y) && near_a_corner(next_x, next_y) && distance >= CORNERS_APART)
        .then_some("it opens in the corners")
}
