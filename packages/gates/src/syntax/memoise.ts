/** Computes once for each subject, and keeps the answer for as long as the subject lives. */
export function memoise<Subject extends object, Answer>(
  compute: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  const answers = new WeakMap<Subject, Answer>();
  return (subject) => {
    let answer = answers.get(subject);
    if (answer === undefined) {
      answer = compute(subject);
      answers.set(subject, answer);
    }
    return answer;
  };
}
