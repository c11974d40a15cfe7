const data = JSON.parse(document.getElementById("data").textContent);
for (const text of [data.status, ...data.findings.map((finding) => finding.witness)]) {
  document.body.appendChild(document.createElement("p")).textContent = text;
}
