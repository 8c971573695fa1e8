//! Nobody acts for someone else.

use futures_util::future::join_all;

use crate::{harness::*, tournaments::Tournament};

/// No token, a wrong one, a stranger's, the opponent's and the owner's. Ana owns black.
async fn callers(server: &Server) -> [Client; 5] {
    let wrong = server.token(&"w".repeat(64));
    [
        Client::clone(server),
        wrong,
        server.register("Cy").await,
        server.register("Ben").await,
        server.register("Ana").await,
    ]
}

/// A game in which `route` can be called for black, whose holder is `black`.
async fn ready_for(
    route: &str,
    black: &Value,
    [anyone, _, _, ben, ana]: &[Client; 5],
) -> (Game, Value) {
    let opening = if route == "choice" { "swap2" } else { "free" };
    let game = anyone
        .create(
            json!({"black": black, "white": {"name": "Ben"}, "first": "white", "opening": opening}),
        )
        .await;
    game.by(ben).call("join").await.ok();
    if route == "join" {
        return (game, json!({}));
    }
    if game.get().await["status"] == "waiting" {
        game.by(ana).call("join").await.ok();
    }
    game.by(ben).play(if route == "choice" { "h8 h9 a1" } else { "h8" }).await;
    match route {
        "undo" => drop(game.by(ana).play("h9").await),
        "offer" => drop(game.by(ben).call("draw").await.with_status(202)),
        "rematch" => drop(game.by(ben).call("resign").await.ok()),
        _ => {}
    }
    let body = match route {
        "moves" => json!({"point": "o15", "color": "black"}),
        "choice" => json!({"choice": "black"}),
        "undo" | "resign" | "draw" => json!({"color": "black"}),
        _ => json!({}),
    };
    (game, body)
}

#[tokio::test]
async fn every_changing_route_checks_every_caller_against_every_seat() {
    let server = Server::start().await;
    let callers = callers(&server).await;
    // What the opponent gets for acting on a registered seat. Some routes are theirs to call too.
    let routes = [
        ("moves", "not_your_turn"),
        ("choice", "not_your_turn"),
        ("undo", "not_your_seat"),
        ("resign", "not_your_seat"),
        ("draw", "not_your_seat"),
        ("join", "seat_taken"),
        ("offer", ""),
        ("abort", ""),
        ("rematch", ""),
    ];
    for (route, opponent) in routes {
        let on_trust = ["", "invalid_token", "", "", ""];
        let seats = [
            (
                json!({"name": "Ana"}),
                ["token_required", "invalid_token", "not_your_seat", opponent, ""],
            ),
            (json!({"name": "Guest"}), on_trust),
            (json!({}), on_trust),
        ];
        for (black, codes) in seats.into_iter().take(if route == "join" { 1 } else { 3 }) {
            for (index, code) in codes.into_iter().enumerate() {
                let (game, body) = ready_for(route, &black, &callers).await;
                let before = game.get().await;
                let reply = game.by(&callers[index]).send(route, body).await;
                let case = format!("caller {index} on {route} for {black}: {}", reply.text);
                assert_eq!(reply.json()["code"].as_str().unwrap_or_default(), code, "{case}");
                assert_eq!(game.get().await == before, !code.is_empty(), "{case}");
            }
        }
    }
}

#[tokio::test]
async fn nobody_acts_for_the_ai_or_for_a_registered_player_who_faces_it() {
    let server = Server::start().await;
    let [anyone, _, stranger, _, ana] = callers(&server).await;
    let game = ana.create(json!({})).await;
    let before = game.play("h8").await["version"].clone();
    for route in ["undo", "resign", "draw"] {
        game.send(route, json!({"color": "white"})).await.refused(403, "not_your_seat");
    }
    for route in ["undo", "resign", "draw", "abort", "rematch"] {
        game.by(&anyone).call(route).await.refused(401, "token_required");
        game.by(&stranger).call(route).await.refused(403, "not_your_seat");
    }
    assert_eq!(game.get().await["version"], before);
}

#[tokio::test]
async fn a_challenge_or_rematch_puts_nothing_on_a_player_until_they_accept() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let game = ben
        .create(with(between("Ana", "Ben"), json!({"rated": true, "clock": {"initial_s": 600}})))
        .await;
    game.by(&ana).call("join").await.ok();
    game.call("resign").await.ok();
    let record = server.record("Ana").await;

    let rematch = ben.adopt(game.call("rematch").await.with_status(201));
    for waiting in [
        &rematch,
        &server.create(between("Ana", "Guest")).await,
        &ben.create(json!({"black": {"name": "Ana"}})).await,
    ] {
        assert_eq!(waiting.created["status"], "waiting");
        waiting.place("h8").await.refused(409, "game_not_started");
        for route in ["resign", "draw", "undo"] {
            waiting.call(route).await.refused(409, "game_not_started");
        }
        waiting
            .by(&server)
            .send("join", json!({"name": "Ana"}))
            .await
            .refused(401, "token_required");
    }
    assert_eq!(game.call("rematch").await.ok()["status"], "waiting");
    assert_eq!(server.record("Ana").await, record);
    assert_has(
        &game.by(&ana).call("rematch").await.ok(),
        json!({"id": rematch.id, "status": "playing", "rated": true}),
    );
}

#[tokio::test]
async fn a_name_that_is_being_registered_is_never_seated_as_a_guest() {
    let server = Server::start().await;
    let race = async |name: String| {
        let (game, account) = tokio::join!(
            server.create(between(&name, "Ben")),
            server.post("/players", json!({"name": name}))
        );
        assert_eq!(
            game.get().await["status"],
            if account.status == 201 { "waiting" } else { "playing" }
        );
    };
    join_all((0..40).map(|number| race(format!("Player {number}")))).await;
}

/// It goes by the OpenAPI document, so a route that is added to these parts of it is checked too.
#[tokio::test]
async fn every_route_of_an_account_an_organiser_or_the_operator_checks_every_caller() {
    let server = Server::with_flags(&["--admin-token", ADMIN_TOKEN]).await;
    let [anyone, wrong, stranger, _, ana] = callers(&server).await;
    let admin = server.token(ADMIN_TOKEN);
    let revoked = server.signed_in(&ana.post("/me/tokens", json!({})).await);
    let id_of = |item: &Value| item["id"].as_str().unwrap().to_owned();
    revoked.delete(&format!("/me/tokens/{}", id_of(&revoked.list("/me/tokens").await[0]))).await;
    let erased = server.register("Gone").await;
    erased.delete("/me").await;
    server.await_jobs().await;
    let seek = id_of(&ana.post("/seeks", json!({})).await.json());
    let token = id_of(&ana.list("/me/tokens").await[0]);
    let game = ana.create(json!({})).await;
    let club = Tournament::over_the_board(&ana, json!({}), &["Bo", "Cy"]).await;
    let before = server.database.contents().await;

    let mut checked = 0;
    for (template, operations) in
        server.get("/openapi.json").await.ok()["paths"].as_object().unwrap()
    {
        let mut cases = vec![
            (&anyone, "token_required"),
            (&wrong, "invalid_token"),
            (&revoked, "invalid_token"),
            (&erased, "invalid_token"),
        ];
        let id = match template.split('/').collect::<Vec<_>>()[1..] {
            ["admin", ..] => {
                cases.extend([(&ana, "invalid_token"), (&stranger, "invalid_token")]);
                &game.id
            }
            ["seeks", "{id}"] => {
                cases.extend([(&admin, "invalid_token"), (&stranger, "seek_not_found")]);
                &seek
            }
            ["me", "tokens", "{id}"] => {
                cases.extend([(&admin, "invalid_token"), (&stranger, "token_not_found")]);
                &token
            }
            ["tournaments", "{id}", route] if route != "events" => {
                cases.extend([(&admin, "invalid_token"), (&stranger, "not_organiser")]);
                &club.id
            }
            ["me" | "seeks", ..] => {
                cases.push((&admin, "invalid_token"));
                ""
            }
            _ => continue,
        };
        let path = template.replace("{id}", id).replace("{name}", "Ana");
        for (method, operation) in operations.as_object().unwrap() {
            let body =
                operation["requestBody"]["content"]["application/json"]["example"].as_object();
            for (index, (caller, code)) in cases.iter().enumerate() {
                let body = body.map(|body| json!(body).to_string()).unwrap_or_default();
                let reply = caller.send(&method.to_uppercase(), &path, body).await;
                assert_eq!(reply.json()["code"], *code, "caller {index} on {method} {template}");
            }
            checked += 1;
        }
    }
    assert_eq!(checked, 26);
    assert_eq!(server.database.contents().await, before);
}
