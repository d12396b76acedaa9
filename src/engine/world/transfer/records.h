// What a whole book's bundle holds beside its witnesses. docs/formats.md describes both records.
#pragma once

// {row, status, witness, sources}, for an entry that is derived or not accepted.
#define KIND_ENTRY_NOTE "LawbookEntryNote"
// {shelf, items: [[key, value], ...]}, with both in base64.
#define KIND_SHELF "LawbookShelf"
