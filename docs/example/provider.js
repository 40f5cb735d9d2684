// A real OpenID provider on loopback, to try the storefront's sign-in. It takes any name and password.
// "npm ci" in web-ui installs it.
import Provider from '../../web-ui/node_modules/oidc-provider/lib/index.js';

const { PORT = '9091', STOCKADE_URL, STOCKADE_OIDC_CLIENT_SECRET } = process.env;
if (!STOCKADE_URL || !STOCKADE_OIDC_CLIENT_SECRET) {
  throw new Error('Set STOCKADE_URL and STOCKADE_OIDC_CLIENT_SECRET, as docs/going-live.md shows.');
}

const provider = new Provider(`http://127.0.0.1:${PORT}`, {
  clients: [
    {
      client_id: 'storefront',
      client_secret: STOCKADE_OIDC_CLIENT_SECRET,
      redirect_uris: [new URL('/sign-in/callback', STOCKADE_URL).href],
    },
  ],
  pkce: { required: () => true },
});

// Its built-in pages would load a font from the internet.
provider.use(async (context, next) => {
  await next();
  if (typeof context.body === 'string') context.body = context.body.replace(/@import url\(.*?\);/, '');
});

provider.listen(Number(PORT), '127.0.0.1', () => console.log(`Listening at ${provider.issuer}`));
