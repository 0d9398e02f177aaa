//! The front page.

use askama::Template;
use askama_web::WebTemplate;
use utoipa_axum::routes;

use super::{Page, Routes};

pub(super) fn routes() -> Routes {
    Routes::default().routes(routes!(home))
}

#[derive(Template, WebTemplate)]
#[template(path = "home.html")]
struct Home {
    page: Page,
}

#[utoipa::path(get, path = "/")]
async fn home(page: Page) -> Home {
    Home { page }
}
