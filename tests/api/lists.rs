use crate::harness::*;

async fn assert_lists(client: &Client, query: &str, expected: &[&Game]) {
    let listed = client.list(&format!("/games?limit=2&{query}")).await;
    let ids: Vec<_> = listed.iter().map(|game| game["id"].as_str().unwrap()).collect();
    assert_eq!(ids, expected.iter().map(|game| &game.id).collect::<Vec<_>>(), "{query}");
}

#[tokio::test]
async fn finished_games_are_listed_newest_first_through_each_filter() {
    let server = Server::start().await;
    let lost = server.create(between("Ana", "Ben")).await;
    let won = server.create(with(between("Cy", "Ana"), json!({"rule": "renju"}))).await;
    let uncounted = server.create(with(between("Ben", "Ana"), json!({"moves": "h8 h9"}))).await;
    let nameless = server.create(people()).await;
    for game in [&nameless, &lost, &uncounted, &won] {
        game.call("resign").await.ok();
    }
    assert_lists(&server, "", &[&nameless, &uncounted, &won, &lost]).await;
    assert_lists(&server, "player=ANA", &[&uncounted, &won, &lost]).await;
    assert_lists(&server, "player=Ana&opponent=ben", &[&uncounted, &lost]).await;
    assert_lists(&server, "player=Ana&outcome=win", &[&won]).await;
    assert_lists(&server, "player=Ana&outcome=loss", &[&lost]).await;
    assert_lists(&server, "rule=renju", &[&won]).await;
    assert_lists(&server, "counted=False", &[&uncounted]).await;
    assert_lists(&server, "player=Nobody", &[]).await;
}

#[tokio::test]
async fn an_unfinished_game_is_listed_only_to_its_registered_players_unless_public() {
    let server = Server::start().await;
    let (ana, stranger) = (server.register("Ana").await, server.register("Cy").await);
    let private = ana.create(between("Ana", "Guest")).await;
    let public = ana.create(json!({"public": true})).await;
    let aborted = ana.create(json!({})).await;
    aborted.call("abort").await.ok();

    for other in [&*server, &stranger] {
        for query in ["", "player=Ana", "status=playing"] {
            assert_lists(other, query, &[&public]).await;
        }
        assert_lists(other, "player=Guest", &[]).await;
    }
    assert_lists(&ana, "", &[&aborted, &public, &private]).await;
    assert_lists(&ana, "player=Ana&status=playing", &[&public, &private]).await;
    assert_lists(&ana, "player=Guest", &[&private]).await;
}

#[tokio::test]
async fn a_challenge_is_listed_under_its_target_only_to_them() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let challenge = ana.create(with(between("Ana", "Ben"), json!({"public": true}))).await;
    for query in ["player=Ben", "player=Ana&opponent=Ben"] {
        assert_lists(&ben, query, &[&challenge]).await;
        assert_lists(&ana, query, &[]).await;
        assert_lists(&server, query, &[]).await;
    }
    assert_lists(&ana, "player=Ana", &[&challenge]).await;
    assert_lists(&server, "status=waiting", &[]).await;
    challenge.by(&ben).call("join").await.ok();
    assert_lists(&server, "player=Ben", &[&challenge]).await;
    assert_lists(&server, "status=waiting", &[]).await;
}

#[tokio::test]
async fn games_are_listed_by_when_they_were_made_and_whether_they_are_rated() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let mut games = Vec::new();
    for rated in [true, false, true, false] {
        games.push(ana.win_against(&ben, json!({"rated": rated})).await);
    }
    let [first, second, third, fourth] = &games[..] else { unreachable!() };
    let made = |game: &Game| game.created["created_at"].as_str().unwrap().to_owned();
    assert_lists(&server, "rated=true", &[third, first]).await;
    assert_lists(&server, "player=Ben&rated=false", &[fourth, second]).await;
    assert_lists(&server, &format!("since={}", made(second)), &[fourth, third, second]).await;
    assert_lists(&ana, &format!("until={}", made(fourth)), &[third, second, first]).await;
    let between = format!("since={}&until={}&player=Ana&opponent=Ben", made(second), made(third));
    assert_lists(&server, &between, &[second]).await;
    assert_lists(&server, "since=2020-01-01&until=2020-01-02", &[]).await;
    assert_lists(&server, &format!("tournament={}", first.id), &[]).await;
    for query in ["since=yesterday", "until=2026-13-01", "tournament=7", "rated=1", "size=15"] {
        let detail = server.get(&format!("/games?{query}")).await.refused(422, "invalid_request");
        assert!(detail.contains(query.split('=').next().unwrap()), "{detail}");
    }
}
