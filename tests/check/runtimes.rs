//! Python and Java get the same grade and the same help from an old runtime and a new one.
