package khora.plugins.inspector;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import khora.api.ecs.Entity;
import khora.api.inspect.Console;
import khora.api.inspect.TimeControl;

/** Answers the requests that have been let in, as {@code docs/inspector.md} specifies them. */
final class Routes {
    private static final String OWN_BUNDLE = "khora.inspector";
    private static final int DEFAULT_LIMIT = 100;

    /** A game that hangs must not keep a request open for ever. */
    private static final Duration FRAME_WAIT = Duration.ofSeconds(5);

    /** Nor must a slow disk. */
    private static final Duration RECORDING_WAIT = Duration.ofSeconds(10);

    /** A recording of a paused game may have to wait for its next frame. */
    private static final Duration PAUSED_WAIT = Duration.ofSeconds(1);

    private static final Response HUNG = Response.text(
            503, "The game has not got to this request in " + FRAME_WAIT.toSeconds() + " s, so it was dropped.");

    private final Console console;
    private final Page page = new Page();

    Routes(Console console) throws IOException {
        this.console = console;
    }

    /** Answers a route such as {@code GET /state}, or throws an {@link IllegalArgumentException} for a mistake. */
    Response answer(String route, QueryParameters parameters, String nonce) {
        return switch (route) {
            case "GET /" -> page.with(nonce);
            case "GET /state" ->
                Response.json(console.state(parameters.count("frame", 0), parameters.count("event", 0)));
            case "GET /frame" -> frame(parameters.count("number"));
            case "GET /entities" ->
                betweenFrames(entities(parameters.only("with", "without", "name", "from", "limit")), Response::json);
            case "GET /entity" -> betweenFrames(console.entity(parameters.entity("id")), Response::json);
            case "POST /entity" -> edit(parameters.entity("id"), parameters);
            case "GET /singletons" -> betweenFrames(console.singletons(), Response::json);
            case "POST /singletons" -> edit(Entity.NO_ID, parameters);
            case "POST /time" -> await(travel(parameters), FRAME_WAIT, _ -> Response.ACCEPTED, () -> Response.ACCEPTED);
            case "POST /agent" -> {
                console.setMode(parameters.text("name"), parameters.mode());
                yield Response.ACCEPTED;
            }
            case "POST /bundle" -> switchBundle(parameters);
            case "POST /trace" -> fileOf(parameters.isStart() ? console.startTrace() : console.stopTrace());
            case "POST /capture" -> fileOf(parameters.isStart() ? console.startCapture() : console.stopCapture());
            default ->
                Response.text(
                        404,
                        "There are GET /, /state, /frame, /entities, /entity and /singletons, and POST /entity,"
                                + " /singletons, /time, /agent, /bundle, /trace and /capture.");
        };
    }

    private Response frame(long number) {
        return console.frame(number)
                .map(Response::json)
                .orElseGet(() -> Response.text(
                        404, "Frame " + number + " is not among the latest 600 frames or the worst 10 of the run."));
    }

    private CompletableFuture<String> entities(QueryParameters parameters) {
        return console.entities(
                parameters.list("with"),
                parameters.list("without"),
                parameters.values().getOrDefault("name", ""),
                parameters.smallCount("from", 0),
                parameters.smallCount("limit", DEFAULT_LIMIT));
    }

    private Response edit(long entity, QueryParameters parameters) {
        return betweenFrames(
                console.edit(entity, parameters.text("field"), parameters.text("value")), _ -> Response.ACCEPTED);
    }

    private CompletableFuture<Long> travel(QueryParameters parameters) {
        TimeControl time = console.time();
        return switch (parameters.text("action")) {
            case "pause" -> time.pause();
            case "resume" -> time.resume();
            case "step" -> time.step(steps(parameters));
            case "rewind" -> time.rewind(steps(parameters));
            case "goto" -> time.goTo(parameters.count("step"));
            default -> throw new IllegalArgumentException("The action must be pause, resume, step, rewind or goto.");
        };
    }

    private static int steps(QueryParameters parameters) {
        return parameters.only("action", "steps").smallCount("steps", 1);
    }

    private Response switchBundle(QueryParameters parameters) {
        if (parameters.text("name").equals(OWN_BUNDLE)) {
            return Response.text(400, "The inspector does not stop itself, since nothing could start it again.");
        }
        console.setEnabled(parameters.text("name"), parameters.flag("enabled"));
        return Response.ACCEPTED;
    }

    /** Waits for a recording to start or to stop, and answers with its file. */
    private Response fileOf(CompletableFuture<Path> recording) {
        return await(
                recording,
                console.time().status().paused() ? PAUSED_WAIT : RECORDING_WAIT,
                file -> Response.text(200, file.toAbsolutePath().toString()),
                () -> Response.ACCEPTED);
    }

    /** Waits for the frame thread. If that takes too long the request is withdrawn, so an edit does not land much later. */
    private static <T> Response betweenFrames(CompletableFuture<T> result, Function<T, Response> answer) {
        return await(result, FRAME_WAIT, answer, () -> {
            result.cancel(false);
            return HUNG;
        });
    }

    private static <T> Response await(
            CompletableFuture<T> result, Duration limit, Function<T, Response> answer, Supplier<Response> ifLate) {
        try {
            return answer.apply(result.get(limit.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            int status = switch (cause) {
                case IllegalArgumentException _, IllegalStateException _ -> 400;
                case NoSuchElementException _ -> 404;
                default -> 500;
            };
            return Response.text(status, String.valueOf(cause.getMessage()));
        } catch (TimeoutException _) {
            return ifLate.get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return ifLate.get();
        }
    }
}
