package khora.ecs.layout;

import static khora.ecs.layout.ScriptedGame.LOOKUP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import khora.api.ecs.ComponentData;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.api.spi.LayoutControl.SwapPreparation;
import khora.api.spi.LayoutSpec;
import khora.api.spi.Repack;
import khora.api.spi.RepackPolicy;
import khora.api.spi.TypeSwap;
import khora.ecs.layout.ScriptedGame.Body;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** While a component waits for a swap, no other repack takes it out of the fields layout. */
class SwapRepacksTest {
    @ComponentData(name = "test.Body", domain = "bodies", layout = Layout.ROWS)
    record BodyInRows(float x, float y, int kind, String name) {}

    @AutoClose
    private final ScriptedGame game = new ScriptedGame(RepackPolicy.DEFAULT);

    private SwapPreparation prepareForArrays() {
        return game.keeper.prepareSwap(List.of(), Set.of(Body.class.getName()), "plugin");
    }

    private void follow(Layout to) {
        game.keeper.follow(
                new Repack("test.Body", "Body", game.layout(), new LayoutSpec(to, List.of()), "recorded", "world"));
    }

    @Test
    void anOnlineRepackWaits() {
        SwapPreparation swap = prepareForArrays();
        game.play(LOOKUP, 1000);
        assertThat(game.repacks).isEmpty();

        swap.end();
        game.play(LOOKUP, 1000);

        assertThat(game.layout()).isEqualTo(Layout.ROWS);
    }

    @Test
    void ofSeveralRotationsTheLastIsMadeAfterwards() {
        SwapPreparation swap = prepareForArrays();
        game.keeper.moveAll(Layout.ROWS, "rotation", "settings");
        game.keeper.moveAll(Layout.SPLIT, "rotation", "settings");
        assertThat(game.repacks).isEmpty();

        swap.end();

        assertThat(game.layout()).isEqualTo(Layout.SPLIT);
    }

    @Test
    void aRecordedRepackWaits() {
        SwapPreparation swap = prepareForArrays();
        follow(Layout.ROWS);
        assertThat(game.layout()).isEqualTo(Layout.FIELDS);

        swap.end();

        assertThat(game.layout()).isEqualTo(Layout.ROWS);
    }

    @Test
    void itGoesBackOnlyWhenTheLastOfTwoSwapsIsOver() {
        game.world.setLayout(Body.class, Layout.ROWS);
        SwapPreparation first = prepareForArrays();
        SwapPreparation second = prepareForArrays();

        first.end();
        assertThat(game.keeper.learnt().get("test.Body").layout()).isEqualTo(Layout.ROWS);
        assertThat(game.layout()).isEqualTo(Layout.FIELDS);
        second.end();

        assertThat(game.layout()).isEqualTo(Layout.ROWS);
    }

    @Test
    void aReplayMovesARecordThatDeclaresItsLayoutOnlyToFieldsAndBack() {
        TypeSwap swap = ((HostedWorld) game.world)
                .swapTypes(Body.class::equals, BodyInRows.class::equals, List.of(BodyInRows.class));
        swap.release();
        swap.admit();
        swap.commit();

        List.of(Layout.SPLIT, Layout.FIELDS, Layout.SPLIT, Layout.ROWS).forEach(this::follow);

        assertThat(game.repacks).extracting(repack -> repack.to().layout()).containsExactly(Layout.FIELDS, Layout.ROWS);
    }
}
