/** The fixed elements of index.html. */

export function byId<Found extends Element = HTMLElement>(id: string): Found {
  return document.querySelector<Found>(`#${id}`)!;
}

/** The values of the ticked boxes, or of the chosen radio button, in a group. */
export function checkedIn<Value extends string>(group: HTMLElement): Value[] {
  return [...group.querySelectorAll<HTMLInputElement>(":checked")].map((input) => input.value as Value);
}

/** Calls `take` with each file that the user picks, even the same file twice. */
export function onFilePicked(input: HTMLInputElement, take: (file: File) => void): void {
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) take(file);
    input.value = "";
  });
}
