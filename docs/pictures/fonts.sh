#!/bin/sh
# Cuts Vollkorn down to the Latin letters, for a quick first page. It needs `pip install fonttools brotli`.
# A page that has other letters also loads the whole font.
fonts=$(.venv/bin/python -c 'import fontpkg_vollkorn; print(*fontpkg_vollkorn.__path__)')/files
cut() {
  pyftsubset "$fonts/$1[wght].ttf" --unicodes=20-17F,2000-206F,20AC,2190-2193,2212 --flavor=woff2 \
    --layout-features=kern,liga,mark,smcp,c2sc,lnum --output-file="site/assets/$2.woff2"
}
cut Vollkorn vollkorn-latin
cut Vollkorn-Italic vollkorn-latin-italic
