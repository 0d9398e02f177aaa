//! The manual's commands, run as they are written.

use tokio::process::Command;

/// A shell that runs the first `sh` block of `page` that contains `text`, and stops at a failure.
pub fn shell_example(page: &str, text: &str) -> Command {
    let mut blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let block = blocks.find(|block| block.contains(text)).expect("the manual has the example");
    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", block]).env("no_proxy", "*");
    shell
}
