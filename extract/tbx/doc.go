// Package tbx exchanges glossaries with translators' tools. It writes TBX-Basic
// for CAT tools, CSV for spreadsheets and RTF for word processors, and reads
// TBX term bases of versions 2 (ISO 30042:2008) and 3 (ISO 30042:2019) into an
// [extract.Table].
//
// A glossary is a list of [extract.Headword]. It comes from [extract.Table.Glossary],
// from [extract.Evidence.Glossary] with examples, or from [extract.BICORD].
package tbx
