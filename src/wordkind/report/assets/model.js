const form = document.querySelector("#search");
const words = [...document.querySelectorAll(".members bdi")];
const loosen = (text) => text.normalize("NFC").toLowerCase().replace(/[’‘]/g, "'");

function find(query) {
  return (
    words.find((word) => word.textContent === query) ??
    words.find((word) => loosen(word.textContent) === loosen(query))
  );
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector(".found")?.classList.remove("found");
  const query = form.querySelector("input").value.trim();
  const word = find(query);
  const section = word?.closest("details");
  form.querySelector("output").textContent = word
    ? `${word.textContent} is in class ${section.dataset.class}.`
    : `${query} is not on this page. If it is rare, look in lexicon.tsv.`;
  if (word) {
    section.open = true;
    word.classList.add("found");
    word.scrollIntoView({ block: "center" });
  }
});

for (const link of document.querySelectorAll(".overview a")) {
  link.addEventListener("click", () => {
    document.querySelector(link.hash).open = true;
  });
}
