// The offline page stands at the address that was asked for, so a reload is another try.

addEventListener("online", () => location.reload());
