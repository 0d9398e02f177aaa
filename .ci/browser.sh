# shellcheck shell=bash
# Chromium, its driver and axe-core for the browser tests, and the checks of static/*.js.
apt_install chromium chromium-driver fonts-noto-core
command -v npm >/dev/null || apt_install npm

browser_tools=${tools:?}/browser
npm install --silent --no-audit --no-fund --prefix "$browser_tools" \
  axe-core@4.14.1 typescript@7.1.2 @biomejs/biome@2.6.12
export AXE_CORE=$browser_tools/node_modules/axe-core/axe.min.js

"$browser_tools/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict \
  --target esnext --moduleDetection force static/*.js
"$browser_tools/node_modules/.bin/biome" lint --error-on-warnings static/*.js
