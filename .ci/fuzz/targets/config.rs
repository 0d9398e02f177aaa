//! A configuration file, with the templates, paths, conditions and rates of its sources. No source
//! is asked.

#![no_main]

libfuzzer_sys::fuzz_target!(|toml: &str| {
    if let Some(config) = minerva_fuzz::offline_config(toml) {
        _ = minerva::sources::Remotes::new(&config);
    }
});
