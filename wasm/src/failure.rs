use js_sys::Array;
use linker_core::Error;
use wasm_bindgen::JsValue;

/// Thrown as `[kind, message]`, from which the package makes its `ScopelinkError`.
#[derive(Debug)]
pub struct Failure {
    kind: &'static str,
    message: String,
}

impl Failure {
    pub fn bundle(message: String) -> Self {
        Self { kind: "bundle", message }
    }

    pub fn option(option: &'static str, reason: impl ToString) -> Self {
        Error::Option { option, reason: reason.to_string() }.into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Option { .. } => "option",
            Error::TextTooLong { .. } => "limit",
            _ => "bundle",
        };
        Self { kind, message: error.to_string() }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        Array::of2(&failure.kind.into(), &failure.message.into()).into()
    }
}
