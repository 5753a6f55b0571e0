// What Django's JavaScriptCatalog defines. A page loads it before any of these modules.
declare function gettext(message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, message: string): string;
declare function interpolate(format: string, values: object, named: true): string;
