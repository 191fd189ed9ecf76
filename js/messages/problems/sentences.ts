// The form of one area's errors and notices.

/**
 * Sentences by `code`. `{field}` is one of the problem's fields, and `{count|# row|# rows}` chooses by its plural form.
 * English is the core's own sentence, except where that speaks of an option that the page asks for in another way.
 */
export type Sentences = Record<"en" | "zh", Record<string, string>>;
