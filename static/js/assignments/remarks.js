// What a teacher says of a draft: {comments, general, points}.

// Joins what two windows made of the same `base`, so that neither loses words.
export function join(base, mine, theirs) {
  const find = ({ comments }, id) => comments.find((each) => each.id === id);
  const ids = new Set([...mine.comments, ...theirs.comments].map(({ id }) => id));
  const comments = [...ids].map((id) => {
    const text = joinText(...[base, mine, theirs].map((side) => find(side, id)?.text ?? ""));
    return { ...(find(mine, id) ?? find(theirs, id)), text };
  });
  return {
    comments: comments.filter(({ id, text }) => text || find(mine, id)?.text === ""),
    general: joinText(base.general, mine.general, theirs.general),
    points: mine.points.map((value, index) => (value === base.points[index] ? (theirs.points[index] ?? "") : value)),
  };
}

function joinText(base, mine, theirs) {
  if (mine === base) return theirs;
  if (theirs === base || mine.includes(theirs)) return mine;
  return theirs.includes(mine) ? theirs : `${theirs}\n\n${mine}`;
}

// The number in a field, as the server reads it. "" if there is none, and null if it cannot be one.
export function readPoints(input) {
  const typed = input.value.normalize("NFKC").trim().replace(",", ".");
  if (!typed) return "";
  return /^(\d+\.?\d{0,2}|\.\d{1,2})$/.test(typed) && Number(typed) <= Number(input.dataset.most) ? String(Number(typed)) : null;
}
