//! Reads a table as a catalogue for bundles: which columns give the cost, the attribute that must
//! differ, and the similarity.

mod column;
mod error;
mod pairs;

use clap::ValueEnum;
use ndarray::Array2;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

pub use self::column::Column;
pub use self::error::CatalogueError;
pub use super::numbers::DecimalMark;
use super::sheet::{Cell, Sheet};
use super::{ColumnOptions, Columns, Table, TableLimits};
use crate::config::limits::Limits;
use crate::engine::bundles::{Bundling, Catalogue, Place, Similarities, Texts};
use crate::engine::{Cancel, Options};

/// As the name of a column, it stands for no column.
pub const NO_COLUMN: &str = "none";

const SHOWN_CHARS: usize = 120;
const ID_NAMES: [&str; 3] = ["id", "sku", "código"];
const COST_NAMES: [&str; 5] = ["cost", "price", "coste", "costo", "precio"];
const LATITUDE_NAMES: [&str; 3] = ["latitude", "lat", "latitud"];
const LONGITUDE_NAMES: [&str; 5] = ["longitude", "lon", "lng", "long", "longitud"];

/// Where similarity comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Basis {
    /// The words of text columns
    Text,
    /// Columns of numbers, such as the shares of topics
    Profile,
    /// A latitude and a longitude
    Coordinates,
    /// A second file with two ids and a similarity on each line
    Pairs,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Profile => "profile",
            Self::Coordinates => "coordinates",
            Self::Pairs => "pairs",
        }
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Catalogue")]
pub struct CatalogueOptions {
    /// The column with each item's cost, or none to make each cost 1 [default: cost or price]
    #[arg(long, value_name = "NAME")]
    pub cost_column: Option<String>,
    /// The column whose values must differ within a bundle [default: attribute, if there is one]
    #[arg(long, value_name = "NAME")]
    pub attribute_column: Option<String>,
    /// The column with the ids that the file of pairs uses [default: id, or the first]
    #[arg(long, value_name = "NAME")]
    pub id_column: Option<String>,
    /// What makes items alike [default: pairs, coordinates or text, whichever there is]
    #[arg(long, ignore_case = true)]
    pub similarity: Option<Basis>,
    /// A column to compare items by; may be repeated, latitude before longitude [default: inferred]
    #[arg(long, value_name = "NAME")]
    pub similarity_column: Vec<String>,
    /// How numbers mark their decimals [default: inferred]
    #[arg(long, ignore_case = true)]
    pub decimal_mark: Option<DecimalMark>,
}

/// A table, and what its columns mean.
pub struct Listing<'a> {
    pub table: &'a Table,
    pub id: Option<Column<'a>>,
    pub cost: Option<Column<'a>>,
    pub attribute: Option<Column<'a>>,
    pub basis: Basis,
    /// The columns that similarity comes from. For text, none means that they are inferred.
    pub compared: Vec<Column<'a>>,
    pairs: Option<&'a Table>,
    mark: Option<DecimalMark>,
}

/// A file of pairs has a line for every two items, so only its bytes are limited.
pub fn pair_limits(limits: &Limits) -> TableLimits {
    TableLimits { rows: usize::MAX, ..TableLimits::new(limits) }
}

impl<'a> Listing<'a> {
    pub fn new(
        table: &'a Table,
        pairs: Option<&'a Table>,
        options: &CatalogueOptions,
    ) -> Result<Self, CatalogueError> {
        Similarities::check_count(table.len())?;
        let pick = |role, name: &Option<String>, usual: &[&str]| match name.as_deref() {
            None => Ok(Column::called(table, usual)),
            Some(NO_COLUMN) => Ok(None),
            Some(name) => Column::named(table, role, name).map(Some),
        };
        let id = pick("id-column", &options.id_column, &ID_NAMES)?;
        let cost = pick("cost-column", &options.cost_column, &COST_NAMES)?;
        let attribute = pick("attribute-column", &options.attribute_column, &["attribute"])?;
        let named = options.similarity_column.iter();
        let named = named.map(|name| Column::named(table, "similarity-column", name));
        let mut compared = named.collect::<Result<Vec<_>, _>>()?;

        let place =
            Column::called(table, &LATITUDE_NAMES).zip(Column::called(table, &LONGITUDE_NAMES));
        let is_place = |column: &Column| {
            place.is_some_and(|(a, b)| [a.name(), b.name()].contains(&column.name()))
        };
        let basis = options.similarity.unwrap_or_else(|| match compared.len() {
            _ if pairs.is_some() => Basis::Pairs,
            0 | 2 if place.is_some() && compared.iter().all(is_place) => Basis::Coordinates,
            1.. if compared.iter().all(|column| column.is_numeric()) => Basis::Profile,
            _ => Basis::Text,
        });
        match (basis, place) {
            (Basis::Coordinates, Some(place)) if compared.iter().all(is_place) => {
                compared = vec![place.0, place.1];
            }
            (Basis::Profile, _) if compared.is_empty() => {
                let is_used = |column: &Column| {
                    [id, cost, attribute].iter().flatten().any(|used| used.name() == column.name())
                };
                compared.extend(Column::all(table).filter(|c| !is_used(c) && c.is_numeric()));
            }
            (Basis::Pairs, _) => compared.clear(),
            _ => {}
        }
        let id = id.or_else(|| Column::all(table).next().filter(|_| basis == Basis::Pairs));
        Ok(Self { table, id, cost, attribute, basis, compared, pairs, mark: options.decimal_mark })
    }

    pub fn costs(&self) -> Result<Vec<f64>, CatalogueError> {
        let Some(column) = self.cost else { return Ok(vec![1.0; self.table.len()]) };
        column.numbers(self.mark, "a cost of 0 or more", |cost| cost.filter(|&cost| cost >= 0.0))
    }

    /// The items' words, which label bundles whatever makes the items alike.
    pub fn texts(&self, options: Options) -> Result<Texts, CatalogueError> {
        let columns = match self.basis {
            Basis::Text => {
                let text_column = self.compared.iter().map(|column| column.name().into()).collect();
                Columns::choose(self.table, &ColumnOptions { text_column, ..Default::default() })?
            }
            _ => Columns::guess(self.table),
        };
        Ok(Texts::new("", columns.documents(self.table), options))
    }

    pub fn catalogue(&self, texts: &Texts, cancel: &Cancel) -> Result<Catalogue, CatalogueError> {
        let costs = self.costs()?;
        let similarities = match self.basis {
            Basis::Text => texts.similarities(cancel)?,
            Basis::Profile => self.by_profile()?,
            Basis::Coordinates => self.by_coordinates()?,
            Basis::Pairs => self.by_pairs()?,
        };
        let attribute = |row| self.attribute.map_or("", |column| column.of(row));
        let attributes: Vec<String> =
            self.table.rows().map(attribute).map(as_typed_alike).collect();
        let attributes =
            attributes.iter().map(|value| Some(value.as_str()).filter(|v| !v.is_empty()));
        Ok(Catalogue::new(costs.into_iter().zip(attributes), similarities))
    }

    fn by_profile(&self) -> Result<Similarities, CatalogueError> {
        if self.compared.is_empty() {
            let needs = "one or more columns of numbers (--similarity-column)";
            return Err(CatalogueError::Missing { basis: "a profile", needs });
        }
        // An empty share of a topic is none of it, but an empty year is not the year 0.
        let empty = (self.compared.len() > 1).then_some(0.0);
        let mut profiles = Array2::zeros((self.table.len(), self.compared.len()));
        for (column, mut values) in self.compared.iter().zip(profiles.columns_mut()) {
            let numbers = column.numbers(self.mark, "a number", |number| number.or(empty))?;
            values.assign(&ndarray::aview1(&numbers));
        }
        Ok(Similarities::of_profiles(profiles.view())?)
    }

    fn by_coordinates(&self) -> Result<Similarities, CatalogueError> {
        let [latitude, longitude] = self.compared[..] else {
            let needs = "a column of latitudes and one of longitudes (--similarity-column, twice)";
            return Err(CatalogueError::Missing { basis: "coordinates", needs });
        };
        let degrees = |column: Column, expected, most: f64| {
            column.numbers(self.mark, expected, |number| number.filter(|n| n.abs() <= most))
        };
        let latitudes = degrees(latitude, "a latitude from -90 to 90", 90.0)?;
        let longitudes = degrees(longitude, "a longitude from -180 to 180", 180.0)?;
        let places = latitudes.into_iter().zip(longitudes);
        let places: Vec<_> =
            places.map(|(latitude, longitude)| Place { latitude, longitude }).collect();
        Ok(Similarities::of_places(&places)?)
    }

    fn by_pairs(&self) -> Result<Similarities, CatalogueError> {
        let (Some(pairs), Some(id)) = (self.pairs, self.id) else {
            return Err(CatalogueError::Missing {
                basis: "pairs",
                needs: "a file of pairs (--pairs)",
            });
        };
        let mut items = FxHashMap::default();
        for (item, row) in self.table.rows().enumerate() {
            if id.of(row).is_empty() || items.insert(id.of(row), item).is_some() {
                return Err(id.refuse(row, "an id that no other item has"));
            }
        }
        pairs::read(pairs, &items, self.mark).map_err(|error| CatalogueError::InPairs(error.into()))
    }

    /// Each item's id, or else its number from 1.
    pub fn ids(&self) -> Vec<String> {
        match self.id {
            Some(column) => column.cells().map(str::to_owned).collect(),
            None => (1..=self.table.len()).map(|number| number.to_string()).collect(),
        }
    }

    /// Each item's name, attribute and cost, to show in a list.
    pub fn summaries(&self, texts: &Texts) -> Vec<[String; 3]> {
        let items = self.table.rows().zip(texts.documents()).zip(self.ids());
        let summaries = items.map(|((row, document), id)| {
            let names = [&document.title, &document.snippet];
            let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or(&id);
            let cell = |column: Option<Column<'a>>| column.map_or("", |column| column.of(row));
            [name, cell(self.attribute), cell(self.cost)]
                .map(|text| text.chars().take(SHOWN_CHARS).collect())
        });
        summaries.collect()
    }

    /// The rows of the bundled items, each after its bundle's number and label.
    pub fn sheet(&self, bundling: &Bundling) -> Sheet<'a> {
        let headers = self.table.headers().iter().map(String::as_str);
        let mut sheet =
            Sheet::new("Bundles", ["bundle", "bundle label"].into_iter().chain(headers));
        let rows: Vec<_> = self.table.rows().collect();
        for (bundle, number) in bundling.bundles.iter().zip(1_usize..) {
            for &item in &bundle.items {
                let cells =
                    Column::all(self.table).map(|column| Cell::infer(column.of(rows[item])));
                let label = bundle.label.clone().unwrap_or_default();
                sheet.push([number.into(), label.into()].into_iter().chain(cells));
            }
        }
        sheet
    }
}

/// People type "Museum" on one line and "museum." on the next, and mean the same.
fn as_typed_alike(attribute: &str) -> String {
    attribute.nfkc().collect::<String>().trim_end_matches('.').to_lowercase()
}

/// What was inferred, so that a wrong guess does not go unseen.
impl std::fmt::Display for Listing<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [cost, attribute] =
            [self.cost, self.attribute].map(|c| c.map_or(NO_COLUMN, Column::name));
        let (count, basis) = (self.table.len(), self.basis.name());
        write!(
            formatter,
            "{count} items: cost column {cost}, attribute column {attribute}, similarity from {basis}"
        )
    }
}
