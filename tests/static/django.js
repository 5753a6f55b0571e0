/** What Django's JavaScript catalog defines, in English. Import it before a module that has text. */

Object.assign(globalThis, {
  gettext: (message) => message,
  pgettext: (context, message) => message,
  ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
  npgettext: (context, singular, plural, count) => (count === 1 ? singular : plural),
  interpolate: (format, values) =>
    format.replace(/%\((\w+)\)s/g, (placeholder, name) => {
      // Django would print "undefined".
      if (values[name] === undefined) throw new Error(`No value for ${placeholder} in "${format}"`);
      return String(values[name]);
    }),
});
