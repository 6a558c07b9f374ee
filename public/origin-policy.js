// Restricts the calculator's content security policy to the site's origin, by name: in a sandboxed frame, WebKit matches
// 'self' to nothing. A request must pass both this policy and EMBED_POLICY (scripts/policy.js), which forbids inline code.
// 'self' is for host names that a policy cannot spell, such as IPv6 addresses.
document.head.append(
  Object.assign(document.createElement("meta"), {
    httpEquiv: "Content-Security-Policy",
    content: `default-src 'self' ${new URL(location.href).origin} 'unsafe-inline' 'wasm-unsafe-eval'`,
  }),
);
