//! The settings form.

use minerva::engine::bundles::BundleOptions;
use minerva::engine::keywords::KeywordOptions;
use minerva::engine::options::{Declared, Options};
use minerva::search::SearchOptions;
use serde_json::json;

use super::people::{Person, between, mercury_source};
use crate::support::{Reply, Server};

/// Sends `page`'s form back as a browser would, with some fields changed.
async fn post(person: &Person, page: &str, action: &str, changes: &[(&str, &str)]) -> Reply {
    let shown: Vec<_> = (page.split(r#"name="shown."#).skip(1))
        .map(|rest| (rest.split('"').next().unwrap(), between(rest, "value=\"", "\"")))
        .collect();
    let hidden: Vec<_> = shown.iter().map(|(name, _)| format!("shown.{name}")).collect();
    let mut fields: Vec<_> =
        hidden.iter().zip(&shown).map(|(name, field)| (&**name, field.1)).collect();
    fields.extend(shown.iter().filter(|field| changes.iter().all(|change| change.0 != field.0)));
    fields.extend(changes);
    person.submit(action, &fields).await
}

async fn save(person: &Person, changes: &[(&str, &str)]) -> Reply {
    post(person, &person.get("/settings").await.text, "/settings", changes).await
}

#[tokio::test]
async fn every_declared_option_has_a_field_with_its_help() {
    let page = Server::start().await.get("/settings").await.text;
    for (prefix, options) in [
        ("", Options::DECLARATIONS),
        ("", SearchOptions::DECLARATIONS),
        ("bundles.", BundleOptions::DECLARATIONS),
        ("keywords.", KeywordOptions::DECLARATIONS),
    ] {
        for option in options {
            let name = format!("{prefix}{}", option.name);
            assert!(
                page.contains(&format!(r#"name="{name}""#)) && page.contains(option.title),
                "{name}"
            );
            let help = format!(r#"id="option-{}-help">"#, name.replace('.', "-"));
            assert!(between(&page, &help, "<").ends_with('.'), "{name}");
        }
    }
}

#[tokio::test]
async fn only_what_was_changed_is_stored() {
    let server = Server::with_config("[options]\nislands = 2").await;
    let ada = Person::registered(server.url(""), "ada").await;
    assert_eq!(save(&ada, &[]).await.header("location"), "/settings?saved");
    assert_eq!(ada.preferences().await, json!({"options": {}}));

    let changes =
        [("islands", "1"), ("subfolders", "false"), ("banned_words", "a\r\nb"), ("bundles.k", "3")];
    save(&ada, &changes).await;
    let options = json!({"islands": 1, "subfolders": false, "banned_words": ["a", "b"]});
    assert_eq!(ada.preferences().await, json!({"options": options, "bundles": {"k": 3}}));

    save(
        &ada,
        &[("islands", "2"), ("subfolders", "false"), ("subfolders", "true"), ("banned_words", "")],
    )
    .await;
    assert_eq!(ada.preferences().await, json!({"options": {}, "bundles": {"k": 3}}));
    ada.submit("/settings/reset", &[]).await;
    assert_eq!(ada.preferences().await, json!({"options": {}}));
}

#[tokio::test]
async fn a_presets_values_come_and_go_with_it() {
    let server = Server::start().await;
    let ada = Person::registered(server.url(""), "ada").await;
    save(&ada, &[("preset", "thesis")]).await;
    save(&ada, &[("objective", "cohesion")]).await;
    assert_eq!(
        ada.preferences().await["options"],
        json!({"preset": "thesis", "objective": "cohesion"})
    );
    save(&ada, &[("objective", "bbic")]).await;
    save(&ada, &[("preset", "none")]).await;
    assert_eq!(ada.preferences().await["options"], json!({}));
}

#[tokio::test]
async fn an_old_page_does_not_undo_a_change_made_elsewhere() {
    let server = Server::start().await;
    let ada = Person::registered(server.url(""), "ada").await;
    let old_page = ada.get("/settings").await.text;
    ada.submit("/settings/rules", &[("rule", "block"), ("value", "ads.example")]).await;
    post(&ada, &old_page, "/settings", &[("seed", "9")]).await;
    let both = json!({"options": {"seed": 9}, "search": {"blocked_sites": ["ads.example"]}});
    assert_eq!(ada.preferences().await, both);
}

#[tokio::test]
async fn errors_stand_beside_their_fields_and_keep_what_was_typed() {
    let server = Server::start().await;
    let ada = Person::registered(server.url(""), "ada").await;
    save(&ada, &[("pages.language", "es")]).await;
    let reply = save(&ada, &[("islands", "<many>"), ("seed", "42"), ("sources", "nowhere")]).await;
    assert_eq!(reply.status, 400);
    let error = between(&reply.text, r#"id="option-islands-error">"#, "<");
    assert_eq!(error, "Escribe un número entero de 1 a 16.");
    assert!(reply.text.contains(r#"id="option-sources-error""#) && reply.text.contains("Semilla"));
    assert_eq!(between(&reply.text, r#"id="group-tuning""#, ">").trim(), "open");
    assert!(
        reply.text.contains(r#"value="&#60;many&#62;""#) && reply.text.contains(r#"value="42""#)
    );
    assert_eq!(ada.preferences().await["options"], json!({}));
}

#[tokio::test]
async fn a_preview_uses_the_unsaved_settings_and_stores_nothing() {
    let (_source, toml) = mercury_source().await;
    let server = Server::with_config(&toml).await;
    let ada = Person::registered(server.url(""), "ada").await;
    let changes = [("preview", "mercury"), ("blocked_sites", "music.example")];
    let page =
        post(&ada, &ada.get("/settings").await.text, "/settings/preview", &changes).await.text;
    let folders = between(&page, "preview-folders", "</ul>");
    assert!(
        page.contains("12 results.") && folders.contains("planet") && !folders.contains("singer")
    );
    assert_eq!(ada.preferences().await, json!({"options": {}}));
}
