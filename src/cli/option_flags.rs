//! One flag for each declared option, such as `--folder-count 5`.

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command};

use crate::engine::options::{Declaration, Declared, Kind, Level, Overrides};

impl<T: Declared> clap::Args for Overrides<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::DECLARATIONS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn flag(option: &Declaration) -> Arg {
    let default = Declaration::spell(&option.default_value());
    let default = if default.is_empty() { default } else { format!("; default: {default}") };
    let flag = Arg::new(option.name)
        .long(option.name.replace('_', "-"))
        .value_name("VALUE")
        .allow_negative_numbers(true)
        .help(format!("{} [{}{default}]", option.help(), option.kind.expected()))
        .help_heading(if option.level == Level::Tuning { "Tuning" } else { "Settings" })
        .hide_short_help(option.level == Level::Tuning);
    match option.kind {
        Kind::Flag => flag.num_args(0..=1).require_equals(true).default_missing_value("true"),
        _ => flag,
    }
}

impl<T: Declared> clap::FromArgMatches for Overrides<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut overrides = Self::default();
        overrides.update_from_arg_matches(matches)?;
        Ok(overrides)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in T::DECLARATIONS {
            if let Some(text) = matches.get_one::<String>(option.name) {
                self.set_text(option.name, text)
                    .map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
    }
}
