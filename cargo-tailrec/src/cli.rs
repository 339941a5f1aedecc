//! The arguments, the help and the exit status.

use crate::assessment::Verdict;
use clap::{Args, Parser, ValueEnum};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo tailrec scan                      List the recursion under this directory
  cargo tailrec explain src/lib.rs gcd    Show the calls of `gcd`, and its loop";

const EXPLAIN_EXAMPLES: &str = "\
Examples:
  cargo tailrec explain src/lib.rs               Every recursive function in the file
  cargo tailrec explain src/list.rs Node::len    One method
  cargo tailrec explain - < snippet.rs           Standard input";

const SCAN_EXAMPLES: &str = "\
Examples:
  cargo tailrec scan                          This crate or workspace
  cargo tailrec scan --deny                   Fail on any recursion without the attribute
  cargo tailrec scan src --deny=ready         Fail where the attribute is all that is missing
  cargo tailrec scan --message-format json    One JSON object a line

Exit status: 0, or 1 if --deny applies to a function, or 2 if a file could not be read or parsed.";

/// Explains tail position in Rust source, and finds the recursion in a crate
#[derive(Parser)]
#[command(name = "cargo-tailrec", bin_name = "cargo tailrec", version, after_help = EXAMPLES)]
pub enum Command {
    /// Show which recursive calls are tail calls, and the loop that a function becomes
    #[command(after_help = EXPLAIN_EXAMPLES)]
    Explain(Explain),
    /// List the recursive functions of a crate or workspace, each with a verdict
    #[command(after_help = SCAN_EXAMPLES)]
    Scan(Scan),
}

#[derive(Args)]
pub struct Explain {
    /// A Rust source file, or `-` for standard input
    pub file: PathBuf,
    /// A function, as `name` or `Type::name` [default: every recursive one]
    pub function: Option<String>,
}

#[derive(Args)]
pub struct Scan {
    /// A directory, a Cargo.toml or a Rust source file
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// How to print the results
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub message_format: Format,
    /// Exit with 1 if a function has one of these verdicts [default: any but has-attribute]
    #[arg(long, value_name = "VERDICTS", value_delimiter = ',', num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "ready,depends-on-type,needs-accumulator,not-tail-recursive")]
    pub deny: Vec<Verdict>,
    /// Also list functions that seem only to call another of the same name
    #[arg(long)]
    pub namesakes: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    Denied = 1,
    Trouble = 2,
}

impl Command {
    /// Cargo passes the subcommand's name first; a direct call of the program does not.
    pub fn from_arguments() -> Self {
        let arguments = std::env::args_os().enumerate();
        let own = arguments.filter(|(index, argument)| *index != 1 || argument != "tailrec");
        Command::parse_from(own.map(|(_, argument)| argument))
    }
}
