//! What registered players do in many tests.

use serde_json::{Value, json};

use super::{Client, Events, Game, Reply, with};

impl Client {
    /// A client with the token that `reply` has just given.
    #[track_caller]
    pub fn signed_in(&self, reply: &Reply) -> Self {
        self.token(reply.with_status(201)["token"].as_str().unwrap())
    }

    /// A game that has started, in which this player has black.
    pub async fn play_against(&self, white: &Self, settings: Value) -> Game {
        let game = self.create(with(json!({"white": {"open": true}}), settings)).await;
        game.by(white).call("join").await.ok();
        game
    }

    pub async fn win_against(&self, white: &Self, settings: Value) -> Game {
        let game = self.play_against(white, settings).await;
        game.play("h8").await;
        game.by(white).play("h9").await;
        game.by(white).call("resign").await.ok();
        game
    }

    /// The inbox after its `ready`, and the games that came before that.
    pub async fn inbox(&self) -> (Events, Vec<Value>) {
        let mut events = Events::new(self.open("GET", "/me/events", Vec::new()).await.unwrap());
        let mut games = Vec::new();
        loop {
            match events.next_event().await {
                (field, _) if field == "event: ready" => return (events, games),
                (_, game) => games.push(game),
            }
        }
    }
}
