//! The buttons on a result or a folder, which add to the lists in the user's settings.

use axum::extract::State;
use axum::response::Redirect;
use serde_json::Value;

use super::sections::{Layer, Over};
use crate::accounts::Identity;
use crate::config::Config;
use crate::engine::options::{Declared, InvalidOption};
use crate::web::account::form::Typed;
use crate::web::visitor::Preferences;
use crate::web::{AppState, WebError};

#[utoipa::path(post, path = "/settings/rules")]
pub(super) async fn add_rule(
    State(state): State<AppState>,
    who: Identity,
    typed: Typed,
) -> Result<Redirect, WebError> {
    let edit = |stored| {
        let mut preferences = Preferences::from_stored(stored);
        apply(&mut preferences, &state.config, typed.get("rule"), typed.get("value").trim())?;
        Ok::<_, WebError>(preferences.to_stored())
    };
    state.accounts.edit_preferences(&who.user, edit).await?;
    Ok(state.urls.back(typed.get("back")))
}

fn apply(
    preferences: &mut Preferences,
    config: &Config,
    rule: &str,
    value: &str,
) -> Result<(), InvalidOption> {
    let mut options = Over { operator: config.options.clone(), user: &mut preferences.options };
    let mut search =
        Over { operator: config.search.options.clone(), user: &mut preferences.search };
    match rule {
        "ban-label" => set_member(&mut options, "banned_labels", value, true),
        "ban-word" => set_member(&mut options, "banned_words", value, true),
        // A site is on one list at most.
        "block" | "lower" | "raise" | "usual" => Preferences::SITE_RULES
            .into_iter()
            .try_for_each(|(name, list)| set_member(&mut search, list, value, name == rule)),
        _ => Err(InvalidOption::new(
            "rule",
            "block, lower, raise, usual, ban-label or ban-word",
            rule,
        )),
    }
}

fn set_member<T: Declared + Clone>(
    layer: &mut Over<T>,
    list: &str,
    item: &str,
    is_member: bool,
) -> Result<(), InvalidOption> {
    let mut items = layer.effective()[list].as_array().cloned().unwrap_or_default();
    items.retain(|other| other != item);
    items.extend(is_member.then(|| Value::from(item)));
    layer.user.set(list, items)?;
    layer.drop_if_inherited(list);
    Ok(())
}
