//! The OpenAPI schema of a set of options.

use utoipa::openapi::schema::{ArrayBuilder, SchemaType};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};

use super::{Declaration, Declared, Kind, Overrides};

pub fn schema<T: Declared>() -> RefOr<Schema> {
    T::DECLARATIONS
        .iter()
        .fold(ObjectBuilder::new(), |object, option| object.property(option.name, option.schema()))
        .additional_properties(Some(utoipa::openapi::schema::AdditionalProperties::FreeForm(false)))
        .into()
}

impl Declaration {
    pub fn schema(&self) -> RefOr<Schema> {
        let typed = |value_type: Type| {
            let types = std::iter::once(value_type).chain(self.is_optional().then_some(Type::Null));
            ObjectBuilder::new()
                .schema_type(SchemaType::from_iter(types))
                .description(Some(self.help()))
                .default(Some(self.default_value()))
        };
        match self.kind {
            Kind::Flag => typed(Type::Boolean).into(),
            Kind::Choice(names) | Kind::Preset { names, .. } => {
                typed(Type::String).enum_values(Some(names.iter().copied())).into()
            }
            Kind::Integer { min, max } => {
                typed(Type::Integer).minimum(Some(min)).maximum(Some(max)).into()
            }
            Kind::Number { min, max } => {
                typed(Type::Number).minimum(Some(min)).maximum(Some(max)).into()
            }
            Kind::Text { .. } => typed(Type::String).into(),
            Kind::List { max_items, .. } => ArrayBuilder::new()
                .items(ObjectBuilder::new().schema_type(Type::String))
                .max_items(Some(max_items))
                .description(Some(self.help()))
                .into(),
        }
    }
}

impl<T: Declared> utoipa::PartialSchema for Overrides<T> {
    fn schema() -> RefOr<Schema> {
        schema::<T>()
    }
}

impl<T: Declared> utoipa::ToSchema for Overrides<T> {
    fn name() -> std::borrow::Cow<'static, str> {
        T::NAME.into()
    }
}
