// Talks to the game.

const token = new URLSearchParams(location.search).get('token');

/** Returns the response, or throws an error with the server's sentence and its `status`. */
async function request(method, path, parameters) {
  const response = await fetch(`${path}?${new URLSearchParams({ ...parameters, token })}`, { method }).catch(() => {
    throw new Error('The game does not answer. Has it ended?');
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response;
}

async function read(path, parameters) {
  return (await request('GET', path, parameters)).json();
}

/** Asks for a change. Returns the response, or shows why the change was refused and returns null. */
async function command(path, parameters, troubleId = 'trouble') {
  try {
    const response = await request('POST', path, parameters);
    setText(byId(troubleId), '');
    return response;
  } catch (error) {
    setText(byId(troubleId), error.message);
    return null;
  }
}
