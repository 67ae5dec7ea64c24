//! What must hold of the parsers of calls and of their results, on any bytes.

use super::{Call, CallResult, Driver, compare};

/// What is read is written as one line that reads back the same, and a result is never at fault against itself.
pub fn calls(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let call = Call::parse(&text);
    if let Ok(call) = &call {
        let written = call.to_string();
        assert!(!written.contains('\n'));
        assert_eq!(Call::parse(&written).unwrap().to_string(), written);
    }
    let call = call.unwrap_or_else(|_| Call::parse("f([1])").unwrap());
    if let Ok(result) = CallResult::parse(&text) {
        let again = CallResult::parse(&result.to_string()).unwrap();
        assert_eq!(again.to_string(), result.to_string());
        if matches!(result.ending, super::Ending::Returns(_)) {
            assert_eq!(compare(&call, &result, &again, None), None);
        }
    }
    Driver::default().take_result(&call, &mut [b"\n\x1E", bytes].concat());
}
