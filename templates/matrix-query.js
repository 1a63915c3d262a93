// The language of the matrix's query box, whose help is in matrix.html. Nothing here touches the page.

/**
 * @typedef {{holds: (cell: number) => boolean, contradicts: (cell: number) => boolean}} Verb
 * @typedef {{kind: 'name', words: string} | {kind: 'key', key: string, words: string} |
 *   {kind: 'lane', verb: Verb, words: string} | {kind: 'scope', verb: Verb, words: string}} Condition
 * @typedef {Condition & {negated: boolean}} Term
 */

/** @param {(cell: number) => boolean} holds @returns {Verb} */
const plainVerb = (holds) => ({ holds, contradicts: (cell) => isListed(cell) && !holds(cell) });

/** A lane that skips a test says nothing against "passes elsewhere". @type {Map<string, Verb>} */
const verbs = new Map([
  ...statuses.slice(1).map(({ name }) => /** @type {const} */ ([name.toLowerCase(), plainVerb((cell) => statusName(cell) === name)])),
  ['fails', { holds: isFailure, contradicts: (cell) => isCleanPass(cell) || statusName(cell) === 'XFAIL' }],
  ['passes', { holds: isCleanPass, contradicts: (cell) => isFailure(cell) || statusName(cell) === 'XFAIL' }],
  ['runs', plainVerb(isExecuted)],
  ['hollow', plainVerb((cell) => (cell & HOLLOW) > 0)],
  ['skips', plainVerb((cell) => ['UNSUPPORTED', 'SKIPPED', 'EXCLUDED'].includes(statusName(cell)))],
]);

/** Where each key looks. @type {Record<string, Parameters<typeof searchDetails>[2]>} */
const detailKeys = {
  reason: { fields: ['reason', 'suspicion'], extra: ({ directives }) => directives.map(({ reason }) => reason) },
  cause: { fields: ['cause'], extra: () => [] },
  owner: { fields: [], extra: ({ owners }) => owners },
  tracker: { fields: ['issue'], extra: ({ directives }) => directives.map(({ tracker }) => tracker) },
};

const QUOTED = String.raw`"(?:\\.|[^"\\])*"?`;
const VERB_TERM = String.raw`(?<verb>${[...verbs.keys()].join('|')})\s+`
  + String.raw`(?:on\s+(?<lane>${QUOTED}|[^\s,]+)|(?<scope>elsewhere|everywhere|anywhere|nowhere)\b)(?:\s+(?:and|but)(?=\s))?`;
const WORD_TERM = String.raw`(?:(?<key>need|${Object.keys(detailKeys).join('|')}):(?!:)\s*)?(?<words>${QUOTED}|[^\s,]\S*)`;
const TERM = new RegExp(`(?<minus>-(?=\\S))?(?:${VERB_TERM}|${WORD_TERM})`, 'gi');

/** Words that a query takes as they are. @param {string} words @returns {string} */
const quoted = (words) => `"${words.replace(/["\\]/g, '\\$&')}"`;

/** @param {string} text @returns {string} */
function unquoted(text) {
  return text.startsWith('"') ? text.slice(1).replace(/\\(.)|"$/g, '$1') : text.replace(/,$/, '');
}

/** @param {Record<string, string>} groups of TERM @returns {Condition} */
function conditionOf({ verb: word, lane, scope, key, words }) {
  const verb = verbs.get(word?.toLowerCase());
  if (verb && lane) return { kind: 'lane', verb, words: unquoted(lane) };
  if (verb) return { kind: 'scope', verb, words: scope.toLowerCase() };
  return key ? { kind: 'key', key: key.toLowerCase(), words: unquoted(words) } : { kind: 'name', words: unquoted(words) };
}

/** @param {string} query @returns {Term[]} */
function parseQuery(query) {
  if (query.includes(' :: ') && findTest(query) >= 0) return [{ kind: 'name', words: query, negated: false }];
  return [...query.matchAll(TERM)].map(({ groups = {} }) => ({ ...conditionOf(groups), negated: Boolean(groups.minus) }));
}
