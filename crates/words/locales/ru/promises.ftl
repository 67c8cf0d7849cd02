### Промисы, вызовы и скрытые шаги. Обратные кавычки выделяют код.

promise-of-unnamed = async, { $place }
promise-of-node = создан внутри Node
promise-pending = ожидает
promise-fulfilled = выполнен
promise-rejected = отклонён
promise-paused = на паузе, { $place }
promise-running = выполняется
promise-progress = { $heard } из { $items }
promise-chain = цепочка { $promise }
name-rest-of-call = код `{ $call }` после `{ $keyword }` { $place }

## Скрытый шаг. $to ждёт $from, у которого есть имя, только если $known.

hop-title-follows =
    { $known ->
        [yes] { $to } подписывается на { $from }
       *[no] { $to } подписывается на thenable
    }
hop-title-takes =
    { $known ->
        [yes] { $to } берёт результат { $from }
       *[no] { $to } получает результат
    }
hop-title-counts =
    { $known ->
        [yes] { $to } учитывает { $from }
       *[no] { $to } учитывает элемент
    }
hop-title-finishes = { $to } завершает finally
hop-name =
    { $known ->
        [yes] шаг между { $from } и { $to }
       *[no] скрытый шаг { $to }
    }
hop-source =
    { $known ->
        [yes] { $from }
       *[no] того, чего ждёт
    }
hop-queued-returned = Код { $place } возвращает промис { $from }. { $to } должен его дождаться, а это два лишних шага в очереди.
hop-queued-resolved = { $to } разрешили { $place } другим промисом, { $from }. Дождаться его — это два лишних шага в очереди.
hop-queued-thenable = { $to } разрешили { $place } объектом с методом `then`. На его вызов уйдёт шаг в очереди.
hop-queued-adopts = { $to } уже может взять результат { hop-source }, но для этого нужен ещё один шаг, в конце очереди.
hop-queued-passes = У `{ $code }` { $place } нет колбэка на такой результат { hop-source }. На передачу в { $to } всё равно уйдёт шаг.
hop-queued-counts = `{ $code }` ({ $to }) потратит шаг в очереди, чтобы учесть результат { hop-source }.
hop-queued-finishes = `.finally(…)` { $place } тратит лишние шаги в очереди, прежде чем { $to } получит результат. Это один из них.
hop-started-follows = { $to } подписывается на промис { $from }, который получил { $place }. Ваш код на этом шаге не выполняется.
hop-started-thenable = { $to } вызывает `then` у объекта, который получил { $place }.
hop-started-adopts = { $to } берёт результат { hop-source }. Только теперь код, который ждёт { $to }, может встать в очередь.
hop-started-passes = { $to } берёт результат { hop-source } как есть. Ваш код на этом шаге не выполняется.
hop-started-counts = `{ $code }` ({ $to }) учитывает результат { hop-source }. Ваш код на этом шаге не выполняется.
hop-started-finishes = `.finally(…)` { $place } на шаг ближе к тому, чтобы передать результат в { $to }. Ваш код на этом шаге не выполняется.
