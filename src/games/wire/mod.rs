//! The JSON and text that clients send and receive. Only these types fix its names and shapes.

pub mod arrangement;
pub mod commands;
pub mod game;
pub mod new_game;
pub mod opening;
pub mod parts;
pub mod queries;
pub mod start;
pub mod summary;
pub mod text;
pub mod words;

use bytes::Bytes;
use game::GameView;
use gomoku_rules::Size;
use summary::Summary;

use super::{Snapshot, View};
use crate::{
    http::{bounded::Bounded, json},
    players::PlayerId,
};

const MAX_PLIES: u64 = Size::MAX.area() as u64;

/// A number of moves from the start of a game.
pub type Ply = Bounded<u16, 0, MAX_PLIES>;

/// The game as it stands, for `viewer`. What anyone may see is rendered once for all.
pub fn json(game: &Snapshot, view: View, viewer: Option<PlayerId>) -> Bytes {
    if game.reveals_rematch_to(viewer) {
        return render(game, GameView::of(game).with_rematch_of(game), view);
    }
    game.rendered(view).get_or_init(|| render(game, GameView::of(game), view)).clone()
}

/// `whole` is some view of `game`.
pub fn render(game: &Snapshot, whole: GameView<'_>, view: View) -> Bytes {
    let json = match view {
        View::Full => json::to_vec(&whole, game.json_capacity()),
        View::Summary => serde_json::to_vec(&Summary::new(game, whole)),
    };
    json.expect("a game has no fallible field").into()
}
