//! "Play now".

use std::collections::HashMap;

use futures_util::future::join_all;

use crate::{harness::*, replicas};

struct Seeker {
    client: Client,
    path: String,
}

impl Seeker {
    async fn new(client: &Client, settings: Value) -> Self {
        let reply = client.post("/seeks", settings).await;
        assert_has(&reply.with_status(201), json!({"status": "waiting", "game": null}));
        Self {
            client: client.clone(),
            path: reply.headers["location"].to_str().unwrap().to_owned(),
        }
    }

    async fn game(&self) -> Value {
        let seek = self.client.get(&format!("{}?wait_s=30", self.path)).await.ok();
        assert_eq!(seek["status"], "matched");
        self.client.get(&format!("/games/{}", seek["game"].as_str().unwrap())).await.ok()
    }

    async fn ask(&self) -> Reply {
        self.client.get(&self.path).await
    }
}

/// Two others are paired, which shows that a round has looked at every seek before theirs.
async fn let_a_round_pass(server: &Server) {
    let seek = async || {
        let player = server.signed_in(&server.post("/players", json!({"anonymous": true})).await);
        Seeker::new(&player, json!({"size": 26})).await
    };
    let (one, _) = tokio::join!(seek(), seek());
    one.game().await;
}

async fn crowd(servers: &[Server]) {
    let seekers = join_all((0..60).map(async |index| {
        let player = servers[index % servers.len()].register(&format!("P{index}")).await;
        Seeker::new(&player, json!({"rated": true, "rule": "renju", "clock": {"initial_s": 60}}))
            .await
    }))
    .await;
    let mut seats = HashMap::<_, u8>::new();
    for (seeker, game) in seekers.iter().zip(join_all(seekers.iter().map(Seeker::game)).await) {
        assert_has(
            &game,
            json!({"rated": true, "rule": "renju", "deadlines": {"first_move_s": 30}, "black": {"rating": 1500.0}}),
        );
        let own = seeker.client.list("/me/games?").await;
        assert!(own.len() == 1 && own[0]["id"] == game["id"]);
        *seats.entry(game["id"].to_string()).or_default() += 1;
    }
    assert!(seats.values().all(|&count| count == 2));
}

#[tokio::test]
async fn a_crowd_is_paired_with_nobody_in_two_games() {
    crowd(&[Server::start().await]).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES"]
async fn a_crowd_is_paired_once_across_two_replicas() {
    crowd(&replicas::pair().await).await;
}

#[tokio::test]
async fn seeks_that_do_not_suit_each_other_wait() {
    let server = Server::start().await;
    let ana = server.register("Ana").await;
    let bot = server.signed_in(&server.post("/players", json!({"name": "Bot", "bot": true})).await);
    let blocked = server.register("Blocked").await;
    ana.send("PUT", "/me/blocks/Blocked", "").await;
    let seekers = [
        Seeker::new(&ana, json!({})).await,
        Seeker::new(&bot, json!({})).await,
        Seeker::new(&blocked, json!({})).await,
        Seeker::new(&server.register("Choosy").await, json!({"rating_range": {"min": 1600}})).await,
        Seeker::new(&server.register("Rated").await, json!({"rated": true})).await,
    ];
    let_a_round_pass(&server).await;
    for seeker in &seekers {
        assert_eq!(seeker.ask().await.ok()["status"], "waiting");
    }
    assert_eq!(blocked.delete(&seekers[2].path).await.status, 204);
    // The defaults, spelt out, are the same settings.
    let same =
        json!({"size": 15, "rule": "freestyle", "deadlines": {"first_move_s": 30}, "rated": false});
    let match_for_ana = Seeker::new(&server.register("Ben").await, same).await;
    assert_eq!(match_for_ana.game().await["id"], seekers[0].game().await["id"]);
    ana.delete(&seekers[0].path).await.refused(409, "seek_matched");
}

#[tokio::test]
async fn nobody_is_matched_with_someone_who_has_gone() {
    let server = Server::with_flags(&["--admin-token", ADMIN_TOKEN]).await;
    for leaving in ["silent", "withdrawn", "replaced", "deleted", "suspended"] {
        let player = server.register(leaving).await;
        let gone = Seeker::new(&player, json!({})).await;
        match leaving {
            "silent" => {
                server.database.run("UPDATE seeks SET expires_at = expires_at - 30000").await;
            }
            "withdrawn" => drop(player.delete(&gone.path).await),
            "replaced" => drop(Seeker::new(&player, json!({"size": 19})).await),
            "deleted" => drop(player.delete("/me").await),
            _ => drop(
                server
                    .token(ADMIN_TOKEN)
                    .patch("/admin/players/suspended", json!({"suspended": true}))
                    .await,
            ),
        }
        assert!(matches!(gone.ask().await.status, 401 | 404), "{leaving}");
    }
    let ana = Seeker::new(&server.register("Ana").await, json!({})).await;
    let_a_round_pass(&server).await;
    assert_eq!(ana.ask().await.ok()["status"], "waiting");
}

#[tokio::test]
async fn asking_keeps_a_seek_alive_and_repeating_keeps_it_the_same() {
    let server = Server::start().await;
    let ana = server.register("Ana").await.header("idempotency-key", "seek");
    let seeker = Seeker::new(&ana, json!({})).await;
    assert_eq!(Seeker::new(&ana, json!({})).await.path, seeker.path);
    ana.post("/seeks", json!({"size": 19})).await.refused(422, "idempotency_key_reused");

    let first = millis(&seeker.ask().await.ok()["expires_at"]);
    server.database.run("UPDATE seeks SET expires_at = expires_at - 10000").await;
    assert!(millis(&seeker.ask().await.ok()["expires_at"]) >= first);
    for impossible in [
        json!({"rated": true, "size": 9}),
        json!({"rule": "renju", "opening": "swap2"}),
        json!({"rating_range": {"min": 2, "max": 1}}),
    ] {
        ana.post("/seeks", impossible).await.refused(422, "invalid_request");
    }
}
